apiVersion: apps/v1
kind: Deployment
metadata:
  name: kinema-proxy
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: kinema-proxy}
  template:
    metadata:
      labels: {app.kubernetes.io/name: kinema-proxy}
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 99
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: haproxy
          image: haproxy:2.8
          env:
            - name: NAMESPACE
              valueFrom: {fieldRef: {fieldPath: metadata.namespace}}
            # HAProxy uses no search domains.
            - {name: SERVERS, value: kinema-servers.$(NAMESPACE).svc.cluster.local}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: web, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /readyz, port: web}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 5
          livenessProbe:
            tcpSocket: {port: web}
            periodSeconds: 10
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /usr/local/etc/haproxy}
      volumes:
        - name: config
          configMap: {name: kinema-proxy}
---
# What clients connect to.
apiVersion: v1
kind: Service
metadata:
  name: kinema
spec:
  selector: {app.kubernetes.io/name: kinema-proxy}
  ports:
    - {name: grpc, port: 50051}
    - {name: web, port: 8080}
