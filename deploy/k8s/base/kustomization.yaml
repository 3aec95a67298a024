apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - statefulset.yaml
  - service.yaml
  - disruption-budget.yaml
# Each name gets a hash of the content, so a change rolls the pods.
configMapGenerator:
  - name: stream-sds-config
    files: [config.yaml]
  - name: stream-sds-kafka
    envs: [kafka.env]
