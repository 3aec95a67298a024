kafka:
  bootstrap.servers: ${KAFKA_BOOTSTRAP:-localhost:9092}
  # Every key of the Secret is a file in /etc/stream-sds-secret. For example:
  # security.protocol: SASL_SSL
  # sasl.mechanism: SCRAM-SHA-512
  # sasl.username: stream-sds
  # sasl.password.file: /etc/stream-sds-secret/kafka-password
group: ${KAFKA_GROUP:-stream-sds}

policies:
  compliance:
    processors:
      - scan:
          rules: [{pattern: {library: default}}]

pipelines:
  logs:
    source: {topics: [logs.raw]}
    policies: [compliance]
    routes:
      - sink: {topic: logs.clean}

monitor:
  webhook:
    url: ${SLACK_WEBHOOK_URL:-}

tests:
  - name: an email address is redacted
    input: {message: sent to ann@example.com}
    expect: {not_contains: ann@example.com}
