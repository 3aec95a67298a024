"""Keeps personal data and secrets out of downstream Kafka topics."""
