# Sonna with a container for each service. docs/operations.md is the manual.
#
#   docker compose up -d --wait                   start, at http://localhost:8000
#   docker compose exec gateway sonna token       print the operator's token
#   docker compose up -d --scale persona=3        any service of Sonna's, the gateway too
name: sonna

x-container: &container
  restart: unless-stopped
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-sonna: &sonna
  <<: [*container, *confined]
  image: sonna:local
  pull_policy: never
  init: true
  stop_grace_period: 30s
  volumes: ["home:/data"]
  tmpfs: [/tmp]
  extra_hosts: ["host.docker.internal:host-gateway"]
  env_file:
    - {path: .env, required: false}
  environment:
    # These win over .env, which may be written for a Sonna outside Docker.
    SONNA_HOME: /data
    SONNA_REDIS_URL: redis://redis:6379
    SONNA_QDRANT_URL: http://qdrant:6333
    # Only Caddy reaches the gateway, and it replaces any X-Forwarded-For that a visitor sends.
    SONNA_PROXIES: "*"
    # These are defaults.
    SONNA_VOICEVOX_URL: ${SONNA_VOICEVOX_URL:-http://host.docker.internal:50021}
    SONNA_AIVISSPEECH_URL: ${SONNA_AIVISSPEECH_URL:-http://host.docker.internal:10101}
    SONNA_ONECOMME_URL: ${SONNA_ONECOMME_URL:-ws://host.docker.internal:11180}
    SONNA_JAEGER_URL: ${SONNA_JAEGER_URL:-http://localhost:${JAEGER_PORT:-16686}}
    OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-http://jaeger:4318}
    # These may come from the shell, so that they need not be in a file.
    SONNA_TOKEN: ${SONNA_TOKEN:-}
    GEMINI_API_KEY: ${GEMINI_API_KEY:-}
    OPENAI_API_KEY: ${OPENAI_API_KEY:-}
    YOUTUBE_API_KEY: ${YOUTUBE_API_KEY:-}
  depends_on:
    redis: {condition: service_healthy}
  healthcheck:
    test:
      - CMD
      - python
      - -Sc
      - >-
        import http.client; c = http.client.HTTPConnection('127.0.0.1:8000', timeout=8);
        c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)
    interval: 10s
    timeout: 10s
    start_period: 3m

services:
  proxy:
    <<: [*container, *confined]
    image: caddy:2.11.2-alpine
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    user: "10001:10001"
    # The image's program has this capability on its file, and does not start without it.
    cap_add: [NET_BIND_SERVICE]
    ports: ["${PUBLISH_HOST:-127.0.0.1}:${PUBLISH_PORT:-8000}:8080"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro"]
    tmpfs: ["/data:mode=1777", "/config:mode=1777"]
    depends_on: [gateway]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]
      interval: 10s
      start_period: 3m

  gateway:
    <<: *sonna
    build: {context: ., dockerfile: deploy/Dockerfile}
    command: [sh, -c, "sonna token >/dev/null && exec sonna run gateway --host 0.0.0.0 --port 8000"]

  director:
    <<: *sonna
    command: sonna run director --host 0.0.0.0 --port 8000

  topic:
    <<: *sonna
    command: sonna run topic --host 0.0.0.0 --port 8000

  retrieval:
    <<: *sonna
    command: sonna run retrieval --host 0.0.0.0 --port 8000
    depends_on:
      redis: {condition: service_healthy}
      qdrant: {condition: service_healthy}

  persona:
    <<: *sonna
    command: sonna run persona --host 0.0.0.0 --port 8000

  verification:
    <<: *sonna
    command: sonna run verification --host 0.0.0.0 --port 8000

  tts:
    <<: *sonna
    command: sonna run tts --host 0.0.0.0 --port 8000

  delivery:
    <<: *sonna
    command: sonna run delivery --host 0.0.0.0 --port 8000

  redis:
    <<: *container
    image: redis:8.2.9-alpine
    # It has no password, so it must have no published port either.
    command: >-
      redis-server --port 6379 --bind 0.0.0.0 --protected-mode no --dir /data
      --appendonly yes --appendfsync always --save "" --maxmemory-policy noeviction
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD, redis-cli, -e, -p, "6379", ping]
      interval: 3s
      start_period: 2m

  qdrant:
    <<: *container
    image: qdrant/qdrant:v1.20.2
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
    volumes: ["qdrant:/qdrant/storage"]
    healthcheck:
      # The image has neither curl nor wget.
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/6333"]
      interval: 5s
      start_period: 1m

  jaeger:
    <<: *container
    image: jaegertracing/jaeger:2.19.0
    # It asks for no token, so it stays on loopback whatever PUBLISH_HOST says.
    ports: ["127.0.0.1:${JAEGER_PORT:-16686}:16686"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:13133/status"]
      interval: 10s
      start_period: 1m

  voicevox:
    <<: *container
    profiles: [voicevox]
    image: voicevox/voicevox_engine:cpu-0.26.0
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/50021"]
      interval: 10s
      start_period: 2m

volumes:
  home:
  redis:
  qdrant:
