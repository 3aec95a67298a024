# Needs a Secret of its own, so that it never holds the service's. See docs/monitor.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: stream-sds-monitor
  labels: &labels
    app.kubernetes.io/name: stream-sds
    app.kubernetes.io/component: monitor
spec:
  # A second one would only stand by, and have no page to show.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: monitor
          image: stream-sds
          command: [stream-sds, monitor, -c, /etc/stream-sds/config.yaml, --host, 0.0.0.0]
          envFrom:
            - configMapRef: {name: stream-sds-kafka}
          env:
            - name: STREAM_SDS_WEB_TOKEN
              valueFrom:
                secretKeyRef: {name: stream-sds-monitor, key: web-token}
            - name: SLACK_WEBHOOK_URL
              valueFrom:
                secretKeyRef: {name: stream-sds-monitor, key: webhook-url, optional: true}
            - {name: TMPDIR, value: /tmp}
            - {name: XDG_CACHE_HOME, value: /tmp}
          ports:
            - {name: http, containerPort: 8480}
          resources:
            requests: {cpu: 200m, memory: 512Mi}
            limits: {cpu: "1", memory: 512Mi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/stream-sds, readOnly: true}
            - {name: secret, mountPath: /etc/stream-sds-secret, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: config
          configMap: {name: stream-sds-config}
        - name: secret
          secret: {secretName: stream-sds-monitor}
        - {name: tmp, emptyDir: {}}
