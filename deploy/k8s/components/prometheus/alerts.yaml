# docs/operations.md says what to do about each.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: stream-sds
spec:
  groups:
    - name: stream-sds
      rules:
        - alert: StreamSdsDown
          expr: absent(stream_sds_workers > 0)
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: No instance of stream-sds is running.
        - alert: StreamSdsKafkaUnreachable
          expr: stream_sds_kafka_up == 0
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: Kafka does not answer {{ $labels.pod }}.
        - alert: StreamSdsPipelinePaused
          expr: sum by (namespace, pipeline) (increase(stream_sds_pauses_total[2m])) > 0
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: The pipeline {{ $labels.pipeline }} is paused.
        - alert: StreamSdsPipelineStopped
          expr: sum by (namespace, pipeline) (stream_sds_stops_total) > 0
          labels: {severity: critical}
          annotations:
            summary: Records of the pipeline {{ $labels.pipeline }} expired unread.
        - alert: StreamSdsLagGrowing
          expr: >-
            sum by (namespace, topic) (stream_sds_lag_records) > 10000
            and sum by (namespace, topic) (stream_sds_lag_records)
            >= sum by (namespace, topic) (stream_sds_lag_records offset 10m)
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: The group is {{ $value }} records behind in {{ $labels.topic }}, and not catching up.
        - alert: StreamSdsWorkersNotReady
          expr: stream_sds_workers_ready < stream_sds_workers and stream_sds_kafka_up == 1
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: Workers of {{ $labels.pod }} have not joined the group.
        - alert: StreamSdsWorkersDying
          expr: increase(stream_sds_restarts_total[15m]) > 2
          labels: {severity: warning}
          annotations:
            summary: Workers of {{ $labels.pod }} keep dying.
        - alert: StreamSdsTransactionsFailing
          expr: >-
            rate(stream_sds_aborts_total[5m]) + rate(stream_sds_reconnects_total[5m])
            > 0.05 * rate(stream_sds_commits_total[5m])
          for: 10m
          labels: {severity: warning}
          annotations:
            summary: Many transactions of {{ $labels.pod }} fail.
        - alert: StreamSdsDeadLetters
          expr: sum by (namespace, pipeline) (increase(stream_sds_dead_letters_total[15m])) > 0
          labels: {severity: warning}
          annotations:
            summary: The pipeline {{ $labels.pipeline }} is writing dead letters.
