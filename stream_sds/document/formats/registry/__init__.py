"""Avro, Protobuf and JSON Schema records, framed as Confluent's serializers frame them."""
