# kubectl apply -k deploy/k8s
# The broker's address is in base/kafka.env, and the policy in base/config.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: stream-sds
resources:
  - namespace.yaml
  - base
images:
  - name: stream-sds
    newName: stream-sds # where you pushed the image
    newTag: 0.1.0
# components:
#   - components/keda
#   - components/monitor
#   - components/network-policy
#   - components/prometheus
#   - components/replay
