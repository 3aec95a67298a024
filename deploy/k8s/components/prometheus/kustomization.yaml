apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - service-monitor.yaml
  - alerts.yaml
configMapGenerator:
  - name: stream-sds-dashboard
    files: [stream-sds.json=dashboard.json]
    options:
      disableNameSuffixHash: true
      # What Grafana's sidecar looks for.
      labels: {grafana_dashboard: "1"}
