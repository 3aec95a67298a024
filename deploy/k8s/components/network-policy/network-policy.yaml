# Add the ports of a Schema Registry, a token server, AWS, and any sink outside Kafka.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stream-sds
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: stream-sds}
    matchExpressions:
      - {key: app.kubernetes.io/component, operator: In, values: [processor, replay]}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports:
        - port: metrics
  egress:
    - ports:
        - {port: 53, protocol: UDP}
        - {port: 53, protocol: TCP}
    # Kafka's usual ports, MSK's included. Narrow this to your brokers with `to`.
    - ports:
        - {port: 9092, endPort: 9098}
