apiVersion: v1
kind: Service
metadata:
  name: stream-sds
  labels:
    app.kubernetes.io/name: stream-sds
    app.kubernetes.io/component: processor
spec:
  clusterIP: None
  # An unready pod's metrics say why it is.
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: stream-sds
    app.kubernetes.io/component: processor
  ports:
    - {name: metrics, port: 9464, targetPort: metrics}
