# A StatefulSet for its names alone: a restarted pod gets its transactional ids back, and so
# aborts at once what its predecessor left open.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: stream-sds
  labels: &labels
    app.kubernetes.io/name: stream-sds
    app.kubernetes.io/component: processor
spec:
  serviceName: stream-sds
  replicas: 3
  podManagementPolicy: Parallel
  minReadySeconds: 5
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # Workers that have not stopped after 25 s are killed by the supervisor.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: *labels
      initContainers:
        # The image's cache is read-only here, and other rules than the default need to add to it.
        - name: copy-cache
          image: stream-sds
          command: [cp, -R, /opt/stream-sds/cache/., /var/cache/stream-sds]
          resources:
            requests: {cpu: 100m, memory: 64Mi}
            limits: {cpu: 100m, memory: 64Mi}
          securityContext: &restricted
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: cache, mountPath: /var/cache/stream-sds}
      containers:
        - name: stream-sds
          image: stream-sds
          command: [stream-sds, run, -c, /etc/stream-sds/config.yaml]
          envFrom:
            - configMapRef: {name: stream-sds-kafka}
          env:
            - name: STREAM_SDS_INSTANCE_ID
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - name: STREAM_SDS_METRICS_HOST
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            - {name: STREAM_SDS_METRICS_PORT, value: "9464"}
            - {name: STREAM_SDS_SECRET_FILE, value: /etc/stream-sds-secret/secret}
            - {name: TMPDIR, value: /tmp}
            - {name: XDG_CACHE_HOME, value: /var/cache/stream-sds}
          ports:
            - {name: metrics, containerPort: 9464}
          # One worker runs on each CPU. Keep them whole, and requests equal to limits.
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 3
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            periodSeconds: 5
            timeoutSeconds: 5
          securityContext: *restricted
          volumeMounts:
            - {name: config, mountPath: /etc/stream-sds, readOnly: true}
            - {name: secret, mountPath: /etc/stream-sds-secret, readOnly: true}
            - {name: cache, mountPath: /var/cache/stream-sds}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: config
          configMap: {name: stream-sds-config}
        - name: secret
          secret: {secretName: stream-sds}
        - {name: cache, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
