apiVersion: apps/v1
kind: Deployment
metadata:
  name: kinema
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: kinema}
  template:
    metadata:
      labels: {app.kubernetes.io/name: kinema}
    spec:
      automountServiceAccountToken: false
      # Kubernetes would set variables such as KINEMA_PORT for the service of that name.
      enableServiceLinks: false
      # A little over --stop-timeout, so that it hands over every session.
      terminationGracePeriodSeconds: 70
      # A session replays to the same bits only on the same kind of processor.
      nodeSelector: {kubernetes.io/arch: amd64}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: kinema}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: kinema
          image: kinema
          env:
            - name: POD_IP
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
            - {name: KINEMA_ADVERTISE, value: "$(POD_IP):50051"}
            - {name: KINEMA_STORE, value: "postgresql://kinema@kinema-postgres/kinema"}
            - name: PGPASSWORD
              valueFrom: {secretKeyRef: {name: kinema, key: password}}
            - name: KINEMA_TOKEN
              valueFrom: {secretKeyRef: {name: kinema, key: token}}
            - name: KINEMA_THREADS
              valueFrom: {resourceFieldRef: {resource: limits.cpu}}
            - {name: KINEMA_LOG_FORMAT, value: json}
            # The image sets these for a lone server.
            - {name: KINEMA_DATA, value: ""}
            - {name: KINEMA_TOKEN_FILE, value: ""}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: web, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: web}
            periodSeconds: 1
            failureThreshold: 60
          # Only readiness depends on the database, whose absence no restart would mend.
          livenessProbe:
            httpGet: {path: /healthz, port: web}
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: web}
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {cpu: "2", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
# Its name resolves to each ready server, for HAProxy.
apiVersion: v1
kind: Service
metadata:
  name: kinema-servers
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: kinema}
  ports:
    - {name: grpc, port: 50051}
    - {name: web, port: 8080}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: kinema
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: kinema}
  minReplicas: 3
  maxReplicas: 30
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
  behavior:
    # A session in use stays where it is, so a new server takes a while to lighten the others.
    scaleUp:
      stabilizationWindowSeconds: 60
      policies:
        - {type: Pods, value: 2, periodSeconds: 120}
    scaleDown:
      stabilizationWindowSeconds: 600
      policies:
        - {type: Pods, value: 1, periodSeconds: 120}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: kinema
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: kinema}
