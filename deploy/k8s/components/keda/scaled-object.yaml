apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: stream-sds
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: stream-sds}
  minReplicaCount: 2
  # The source's partitions divided by a pod's workers. KEDA alone would allow a pod for each.
  maxReplicaCount: 6
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        # Lag is near zero whenever the pods keep up, however busy they are, so shrink slowly.
        scaleDown:
          stabilizationWindowSeconds: 600
          policies:
            - {type: Pods, value: 1, periodSeconds: 300}
  triggers:
    - type: kafka
      metadata:
        bootstrapServersFromEnv: KAFKA_BOOTSTRAP
        consumerGroupFromEnv: KAFKA_GROUP
        # Records of lag for each pod. Transaction markers alone can show 1 in each partition.
        lagThreshold: "100000"
        offsetResetPolicy: earliest
        # More pods do not help a paused pipeline.
        excludePersistentLag: "true"
