# Three servers on PostgreSQL, behind HAProxy. From the project's root:
#   export KINEMA_TOKEN=$(openssl rand -hex 16) POSTGRES_PASSWORD=$(openssl rand -hex 16)
#   docker compose -f docker/compose.cluster.yaml up -d --build
# Keep the password: the database takes it when its volume is new.

name: kinema-cluster

services:
  postgres:
    image: postgres:15-bookworm
    environment:
      POSTGRES_USER: kinema
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=kinema]
      interval: 2s
      retries: 30
    restart: unless-stopped

  kinema:
    build: {context: .., dockerfile: docker/Dockerfile}
    image: kinema
    deploy: {replicas: 3}
    environment:
      KINEMA_STORE: postgresql://kinema@postgres/kinema
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      KINEMA_TOKEN: ${KINEMA_TOKEN:?choose a token for clients}
      KINEMA_LOG_FORMAT: json
      # The image sets these for a lone server.
      KINEMA_DATA: ""
      KINEMA_TOKEN_FILE: ""
    depends_on:
      postgres: {condition: service_healthy}
    healthcheck:
      test: [CMD, kinema, status]
      interval: 10s
      timeout: 5s
      start_period: 30s
    # A little over the server's --stop-timeout, so that it hands over every session.
    stop_grace_period: 70s
    restart: unless-stopped

  proxy:
    image: haproxy:2.8
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:8080:8080
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    depends_on: [kinema]
    restart: unless-stopped

volumes:
  database:
