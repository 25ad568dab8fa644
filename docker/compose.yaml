# From the project's root:
#   docker compose -f docker/compose.yaml up -d --build
#   docker compose -f docker/compose.yaml logs kinema | grep 'web http'    # the viewer's link

name: kinema

services:
  kinema:
    build: {context: .., dockerfile: docker/Dockerfile}
    image: kinema
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:8080:8080
    environment:
      KINEMA_LOG_FORMAT: json
    volumes:
      - data:/data
    healthcheck:
      test: [CMD, kinema, status]
      interval: 10s
      timeout: 5s
      retries: 3
      start_period: 30s
    # A little over the server's --stop-timeout, so that it checkpoints every session.
    stop_grace_period: 70s
    restart: unless-stopped

volumes:
  data:
