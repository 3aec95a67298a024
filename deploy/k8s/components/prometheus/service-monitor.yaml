apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: stream-sds
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: stream-sds
      app.kubernetes.io/component: processor
  endpoints:
    - {port: metrics, path: /metrics, interval: 15s}
