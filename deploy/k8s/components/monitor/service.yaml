apiVersion: v1
kind: Service
metadata:
  name: stream-sds-monitor
  labels: &labels
    app.kubernetes.io/name: stream-sds
    app.kubernetes.io/component: monitor
spec:
  selector: *labels
  ports:
    - {name: http, port: 8480, targetPort: http}
