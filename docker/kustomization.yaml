# kubectl apply -k docker, once the secret that docs/cluster.md describes is there.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - kubernetes/postgres.yaml
  - kubernetes/proxy.yaml
  - kubernetes/servers.yaml
configMapGenerator:
  - name: kinema-proxy
    files: [haproxy.cfg]
images:
  # Name the registry that you have pushed docker/Dockerfile's image to.
  - {name: kinema, newName: registry.example/kinema, newTag: 0.1.0}
