# Every event goes untouched to a folder and, with the number after `social=` replaced by its
# MD5, to a TCP receiver.
#
#   nc -lk 127.0.0.1 5170 &
#   stream-sds run -c examples/archive-and-forward.yaml
#
# Anyone can find a nine-digit number from its MD5 by trying them all. Unless another system
# needs that very hash, use a keyed action.
kafka:
  bootstrap.servers: ${KAFKA_BOOTSTRAP:-localhost:9092}
group: archive-and-forward

policies:
  hash-social:
    processors:
      - scan:
          rules:
            - name: Social
              pattern: {regex: '(social=)(\d+)'}
              on_match: {template: '{g1}{md5(g2)}'}

pipelines:
  business-events:
    source: {topics: [business-events]}
    policies: [hash-social]
    routes:
      - raw: true
        final: false
        sink:
          files: {path: "${ARCHIVE_PATH:-archive}", compression: gzip, roll_seconds: 60}
      - sink:
          tcp: {host: "${RECEIVER_HOST:-127.0.0.1}", port: "${RECEIVER_PORT:-5170}"}
