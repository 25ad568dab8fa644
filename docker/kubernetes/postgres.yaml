# One PostgreSQL, with no standby and no backups. To use a managed one, leave this file out and
# change KINEMA_STORE in servers.yaml.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: kinema-postgres
spec:
  serviceName: kinema-postgres
  selector:
    matchLabels: {app.kubernetes.io/name: kinema-postgres}
  template:
    metadata:
      labels: {app.kubernetes.io/name: kinema-postgres}
    spec:
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, runAsUser: 999, fsGroup: 999, fsGroupChangePolicy: OnRootMismatch}
      containers:
        - name: postgres
          image: postgres:15-bookworm
          # Each server takes up to seven connections.
          args: [-c, max_connections=300, -c, shared_buffers=1GB, -c, max_wal_size=4GB]
          env:
            - {name: POSTGRES_USER, value: kinema}
            - {name: PGDATA, value: /var/lib/postgresql/data/cluster}
            - name: POSTGRES_PASSWORD
              valueFrom: {secretKeyRef: {name: kinema, key: password}}
          ports:
            - {name: postgres, containerPort: 5432}
          readinessProbe:
            exec: {command: [pg_isready, --host=127.0.0.1, --username=kinema]}
            periodSeconds: 2
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {memory: 4Gi}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql/data}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 50Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: kinema-postgres
spec:
  selector: {app.kubernetes.io/name: kinema-postgres}
  ports:
    - {name: postgres, port: 5432}
