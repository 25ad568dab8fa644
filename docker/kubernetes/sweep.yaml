# Bakes a flag in eight winds, one to a pod. Each pod starts a private server, so this needs
# nothing else from this folder. Set its image, then: kubectl apply -f docker/kubernetes/sweep.yaml
apiVersion: batch/v1
kind: Job
metadata:
  name: kinema-sweep
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 4
  # A bake gives the same file each time, and never half of one, so it is safe to repeat.
  backoffLimit: 8
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: bake
          image: registry.example/kinema:0.1.0
          command:
            - sh
            - -c
            - >-
              wind=$((2 + 2 * JOB_COMPLETION_INDEX)) &&
              exec kinema export examples/flag.yaml --time 3 -o "$BAKES/flag-$wind.glb"
              --set wind.tracks=null --set "wind.field.wind.velocity=[$wind, 0, 0]"
          env:
            - {name: BAKES, value: /bakes}
            # The image sets these for its own server.
            - {name: KINEMA_SERVER, value: ""}
            - {name: KINEMA_TOKEN_FILE, value: ""}
          resources:
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: bakes, mountPath: /bakes}
            - {name: scratch, mountPath: /tmp}
      volumes:
        - name: bakes
          persistentVolumeClaim: {claimName: kinema-bakes}
        - name: scratch
          emptyDir: {}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: kinema-bakes
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 10Gi}
