apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: stream-sds
spec:
  maxUnavailable: 1
  # Pods are unready while Kafka is down, which must not block a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: stream-sds
      app.kubernetes.io/component: processor
