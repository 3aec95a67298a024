# A local playground: docker compose up --build --scale processor=3
name: stream-sds

x-stream-sds: &stream-sds
  build: .
  environment:
    KAFKA_BOOTSTRAP: kafka:19092
    KAFKA_GROUP: stream-sds
    STREAM_SDS_SECRET_FILE: /var/lib/stream-sds/secret
  cap_drop: [ALL]
  init: true

services:
  kafka:
    image: apache/kafka:4.1.0
    ports: ["127.0.0.1:9092:9092"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: CONTAINERS
      KAFKA_LISTENERS: HOST://:9092,CONTAINERS://:19092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://127.0.0.1:9092,CONTAINERS://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,CONTAINERS:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    healthcheck:
      test: /opt/kafka/bin/kafka-topics.sh --bootstrap-server kafka:19092 --list
      interval: 10s
      timeout: 20s
      retries: 12

  topics:
    image: apache/kafka:4.1.0
    depends_on:
      kafka: {condition: service_healthy}
    entrypoint: [sh, -ec]
    command:
      - |
        for topic in logs.raw logs.clean; do
          /opt/kafka/bin/kafka-topics.sh --bootstrap-server kafka:19092 --create --if-not-exists \
            --topic "$$topic" --partitions 12 --config retention.ms=3600000 --config segment.ms=600000
        done

  # Makes the secret once, in a volume, so that none is written here.
  secret:
    <<: *stream-sds
    volumes: ["secret:/var/lib/stream-sds"]
    entrypoint: [sh, -ec]
    command: ['test -s "$$STREAM_SDS_SECRET_FILE" || stream-sds secret new > "$$STREAM_SDS_SECRET_FILE"']

  traffic:
    <<: *stream-sds
    depends_on:
      topics: {condition: service_completed_successfully}
    volumes: ["./deploy/compose/traffic.py:/traffic.py:ro"]
    entrypoint: [python, /traffic.py]
    command: [kafka:19092, logs.raw, --per-second, "${EVENTS_PER_SECOND:-1000}"]

  processor:
    <<: *stream-sds
    depends_on:
      topics: {condition: service_completed_successfully}
      secret: {condition: service_completed_successfully}
    volumes:
      - ./deploy/k8s/base/config.yaml:/etc/stream-sds/config.yaml:ro
      - secret:/var/lib/stream-sds:ro
    command: [run, -c, /etc/stream-sds/config.yaml, --workers, "1"]
    # Docker picks each replica's port: docker compose port --index 1 processor 9464
    ports: ["127.0.0.1::9464"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:9464/readyz')"]
      interval: 10s
      start_period: 60s
    stop_grace_period: 40s
    restart: on-failure

  # For the page's address, with a token made at each start: docker compose logs monitor
  monitor:
    <<: *stream-sds
    depends_on:
      kafka: {condition: service_healthy}
    environment:
      KAFKA_BOOTSTRAP: kafka:19092
      KAFKA_GROUP: stream-sds
      SLACK_WEBHOOK_URL: ${SLACK_WEBHOOK_URL:-}
    volumes: ["./deploy/k8s/base/config.yaml:/etc/stream-sds/config.yaml:ro"]
    entrypoint: [sh, -ec]
    command:
      - |
        export STREAM_SDS_WEB_TOKEN="$$(python -c 'import secrets; print(secrets.token_hex(24))')"
        echo "Open http://127.0.0.1:8480/?token=$$STREAM_SDS_WEB_TOKEN"
        exec stream-sds monitor -c /etc/stream-sds/config.yaml --host 0.0.0.0
    ports: ["127.0.0.1:8480:8480"]
    restart: on-failure

volumes:
  secret:
