apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - scaled-object.yaml
patches:
  # Otherwise each apply would undo the scaling.
  - target: {kind: StatefulSet, name: stream-sds}
    patch: |
      - {op: remove, path: /spec/replicas}
