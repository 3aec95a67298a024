# Set the command, and give each replay's Job a name of its own: a Job cannot be changed.
apiVersion: batch/v1
kind: Job
metadata:
  name: stream-sds-replay-1
spec:
  # Pods with one id share the work, and a restarted one resumes.
  parallelism: 2
  template:
    metadata:
      labels:
        app.kubernetes.io/name: stream-sds
        app.kubernetes.io/component: replay
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: replay
          image: stream-sds
          command:
            - stream-sds
            - replay
            - --config=/etc/stream-sds/config.yaml
            - --pipeline=logs
            - --id=replay-1
            - --into=logs.clean.v2
            - --create-topics
          envFrom:
            - configMapRef: {name: stream-sds-kafka}
          env:
            - {name: STREAM_SDS_SECRET_FILE, value: /etc/stream-sds-secret/secret}
            - {name: TMPDIR, value: /tmp}
            - {name: XDG_CACHE_HOME, value: /tmp}
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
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
          secret: {secretName: stream-sds}
        - {name: tmp, emptyDir: {}}
