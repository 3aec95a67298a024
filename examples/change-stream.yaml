# Pseudonymise two Debezium change streams in Avro, so that they still join on the email.
#
#   export STREAM_SDS_SECRET=$(stream-sds secret new)
#   stream-sds run -c examples/change-stream.yaml --create-topics
#
# Every record keeps its schema id, so consumers read the new topics with the schemas they have.
kafka:
  bootstrap.servers: ${KAFKA_BOOTSTRAP:-localhost:9092}
group: ${GROUP:-change-stream}

policies:
  pseudonymise:
    processors:
      - mask:
          - {field: [before.name, after.name], method: redact}
          - {field: [before.born, after.born], method: start_of_year}
      - scan:
          rules:
            - {pattern: {library: email}, on_match: pseudonym}

pipelines:
  customers:
    source:
      topics: ["${DATABASE:-shop}.customers"]
      format: &avro
        schema_registry:
          url: ${SCHEMA_REGISTRY_URL:-http://localhost:8081}
    policies: [pseudonymise]
    routes:
      - sink: {topic: "${DATABASE:-shop}.customers.clean"}
  orders:
    source:
      topics: ["${DATABASE:-shop}.orders"]
      format: *avro
    policies: [pseudonymise]
    routes:
      - sink: {topic: "${DATABASE:-shop}.orders.clean"}
