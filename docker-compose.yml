# Steadfast on PostgreSQL and Redis. docs/operator.md has the steps.
#   docker compose up --detach --build --scale worker=4
name: steadfast

x-grader: &grader
  build:
    context: .
    dockerfile: worker/Dockerfile
  env_file:
    - path: .env
      required: false
  environment:
    GRADER_DATA: /data
    GRADER_DATABASE_URL: postgresql://grader:${POSTGRES_PASSWORD:?make one with openssl rand -hex 24}@postgres/grader
    GRADER_REDIS_URL: redis://:${REDIS_PASSWORD:?make one with openssl rand -hex 24}@redis/0
    GRADER_PUBLIC_URL: ${GRADER_PUBLIC_URL:?the site's address, such as https://grader.example.edu}
    GRADER_PROXIES: ${GRADER_PROXIES:-1}
    GRADER_WEB_PROCESSES: ${GRADER_WEB_PROCESSES:-2}
  init: true
  read_only: true
  tmpfs: [/tmp, "/data:mode=1777"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

services:
  migrate:
    <<: *grader
    command: [migrate]
    restart: "no"
    tmpfs: [/tmp]
    volumes: ["backups:/data"]
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *grader
    command: [web, --host, 0.0.0.0]
    # Only a TLS proxy on this machine can reach it.
    ports: ["127.0.0.1:${PORT:-8000}:8000"]
    healthcheck:
      test: [CMD, python3, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
      interval: 10s
      start_period: 30s

  worker:
    <<: *grader
    command: [worker, --heartbeat, /data/heartbeat]
    # Docker's default profiles forbid the namespaces that each sandbox is made of.
    security_opt: ["no-new-privileges:true", seccomp=unconfined, apparmor=unconfined]
    stop_grace_period: 5m
    healthcheck:
      test: [CMD-SHELL, "find /data/heartbeat -mmin -1 | grep -q ."]
      interval: 10s
      start_period: 30s

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: grader
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?make one with openssl rand -hex 24}
    volumes: ["postgres:/var/lib/postgresql/data"]
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the image's first, temporary server answers on the socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, grader]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7
    # It only wakes workers, so it keeps nothing.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?make one with openssl rand -hex 24}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    restart: unless-stopped
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s

volumes:
  postgres:
  backups:
