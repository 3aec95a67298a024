# One policy on two pipelines. Load-balancer health checks go to the filter sink, one debug event
# in ten is kept, Kubernetes labels are deleted, and whatever is sensitive is redacted.
#
#   stream-sds check -c examples/shared-policy.yaml
#   stream-sds run -c examples/shared-policy.yaml --create-topics
kafka:
  bootstrap.servers: ${KAFKA_BOOTSTRAP:-localhost:9092}

policies:
  compliance:
    filter:
      drop:
        - name: health-checks
          when: 'http.path:"/healthz" OR http.user_agent:ELB-HealthChecker*'
      sample:
        - {name: debug, when: "level:debug", keep_percent: 10, discard: true}
    processors:
      - transform:
          - {op: delete, target_field: kubernetes.labels}
      - scan:
          rules:
            - pattern: {library: default}

pipelines:
  web:
    source: {topics: [web.raw]}
    policies: [compliance]
    filter_sink: {topic: web.dropped}
    routes:
      - sink: {topic: web.clean}
  api:
    source: {topics: [api.raw]}
    policies: [compliance]
    filter_sink: {topic: api.dropped}
    routes:
      - sink: {topic: api.clean}

tests:
  - name: a health check goes to the filter sink, scrubbed like any other event
    pipeline: web
    input: {http: {user_agent: ELB-HealthChecker/2.0}, message: asked by ops@example.com}
    expect: {destination: web.dropped, not_contains: ops@example.com}
  - name: labels are deleted and the address is redacted
    pipeline: api
    input:
      level: info
      kubernetes: {pod: api-1, labels: {team: payments}}
      message: receipt sent to buyer@example.com
    expect:
      destination: api.clean
      output:
        level: info
        kubernetes: {pod: api-1}
        message: receipt sent to [REDACTED:email]
