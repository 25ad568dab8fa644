# From the project's root:
#   docker build -f docker/Dockerfile -t kinema .
#   docker run --rm -p 127.0.0.1:50051:50051 -p 127.0.0.1:8080:8080 kinema

FROM debian:bookworm-slim AS build
WORKDIR /src
# The packages get a layer of their own, which a change to the source leaves alone.
COPY scripts/common.sh scripts/packages.txt scripts/setup scripts/
RUN scripts/setup --packages-only
COPY . .
RUN scripts/setup \
    && DESTDIR=/staged cmake --install build/release --component programs --prefix /usr/local --strip \
    && docker/runtime-packages /staged/usr/local/bin/* > /runtime-packages.txt

FROM debian:bookworm-slim
COPY --from=build /runtime-packages.txt /tmp/
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive xargs apt-get install -y -qq --no-install-recommends espeak-ng \
       < /tmp/runtime-packages.txt \
    && rm -rf /var/lib/apt/lists/* /tmp/runtime-packages.txt \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin kinema \
    && install -d -o kinema -g kinema /data
COPY --from=build /staged/usr/local/bin /usr/local/bin
COPY --from=build /staged/usr/local/share/kinema /usr/local/share/kinema
WORKDIR /usr/local/share/kinema
USER 10001:10001
# Published ports arrive on the container's own interface, so loopback would hide the server.
ENV KINEMA_LISTEN=0.0.0.0:50051 KINEMA_WEB=0.0.0.0:8080 KINEMA_DATA=/data
# `docker exec CONTAINER kinema ...` talks to the container's own server, with its token.
ENV KINEMA_SERVER=127.0.0.1:50051 KINEMA_TOKEN_FILE=/data/token
VOLUME /data
EXPOSE 50051 8080
CMD ["kinema-server"]
