# The whole system on one machine, fed with the demo's evidence and posts. docs/operating.md explains it.
name: claimstream

x-environment: &environment
  CLAIMSTREAM_DATABASE_URL: postgresql://claimstream:${POSTGRES_PASSWORD:-claimstream}@postgres/claimstream
  CLAIMSTREAM_REDIS_URL: redis://:${REDIS_PASSWORD:-claimstream}@redis/0
  CLAIMSTREAM_PROFILE: ${CLAIMSTREAM_PROFILE:-fast}
  CLAIMSTREAM_METRICS_HOST: 0.0.0.0
  CLAIMSTREAM_METRICS_PORT: "9464"

# Each service tags the image under its own name, since builds that write one tag at once can fail.
# The layers are built and stored once.
x-claimstream: &claimstream
  build:
    context: .
    dockerfile: workers/Dockerfile
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  # `environment` outranks this file.
  env_file: [{path: .env, required: false}]
  environment: *environment
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:9464/metrics')"]
    interval: 15s
    timeout: 10s
    start_period: 60s

x-worker: &worker
  <<: *claimstream
  command: [worker]
  volumes:
    - models:/home/claimstream/.cache
    - indexes:/home/claimstream/data

services:
  postgres:
    image: postgres:15
    user: postgres
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: claimstream
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-claimstream}
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=claimstream]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    user: redis
    restart: unless-stopped
    # Nothing here is worth saving: dispatch sends a lost batch again.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:-claimstream}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:-claimstream}
    ports: ["127.0.0.1:6379:6379"]
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
      retries: 12

  producer:
    <<: *claimstream
    image: claimstream:producer
    entrypoint: [sh, -c]
    command:
      - >-
        claimstream evidence add /opt/claimstream/demo/evidence.jsonl /opt/claimstream/demo/documents &&
        exec claimstream ingest replay /opt/claimstream/demo/posts.jsonl --rate 2 --loop --source demo

  dispatch:
    <<: *claimstream
    image: claimstream:dispatch
    command: [dispatch]

  worker:
    <<: *worker
    image: claimstream:cpu

  worker-gpu:
    <<: *worker
    profiles: [gpu]
    image: claimstream:cuda
    build:
      context: .
      dockerfile: workers/Dockerfile
      args: {TORCH_BACKEND: cu130}
    environment:
      <<: *environment
      CLAIMSTREAM_DEVICE: cuda
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

  web:
    <<: *claimstream
    image: claimstream:web
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *environment
      CLAIMSTREAM_API_TOKEN: ${CLAIMSTREAM_API_TOKEN:-change-me-claimstream}
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 15s
      timeout: 10s
      start_period: 60s

  prometheus:
    image: prom/prometheus:v2.53.0
    restart: unless-stopped
    command: [--config.file=/etc/claimstream/prometheus.yml, --storage.tsdb.path=/prometheus]
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./monitoring:/etc/claimstream:ro
      - prometheus:/prometheus
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:9090/-/ready"]
      interval: 15s

  grafana:
    image: grafana/grafana:11.6.0
    restart: unless-stopped
    depends_on: [prometheus]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:-claimstream}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/claimstream.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./monitoring/grafana/provisioning:/etc/grafana/provisioning:ro
      - ./monitoring/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:3000/api/health"]
      interval: 15s

volumes:
  grafana:
  indexes:
  models:
  postgres:
  prometheus:
