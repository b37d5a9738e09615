# Workers on a further machine. Copy workers/worker.env.example to .env, fill it in, and run
#   docker compose -f docker-compose.worker.yml up -d                           (CPU)
#   docker compose -f docker-compose.worker.yml --profile gpu up -d worker-gpu  (GPU)
name: claimstream-worker

x-environment: &environment
  CLAIMSTREAM_DATABASE_URL: ${CLAIMSTREAM_DATABASE_URL:?see workers/worker.env.example}
  CLAIMSTREAM_REDIS_URL: ${CLAIMSTREAM_REDIS_URL:?see workers/worker.env.example}
  CLAIMSTREAM_PROFILE: ${CLAIMSTREAM_PROFILE:-fast}
  CLAIMSTREAM_THREADS: ${CLAIMSTREAM_THREADS:-}
  CLAIMSTREAM_METRICS_HOST: 0.0.0.0
  CLAIMSTREAM_METRICS_PORT: "9464"

x-worker: &worker
  command: [worker]
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  # `environment` outranks this file.
  env_file: [{path: .env, required: false}]
  environment: *environment
  volumes:
    - models:/home/claimstream/.cache
    - indexes:/home/claimstream/data
    - ./certificates:/certificates:ro
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:9464/metrics')"]
    interval: 15s
    timeout: 10s
    start_period: 60s

services:
  worker:
    <<: *worker
    image: claimstream:cpu
    build:
      context: .
      dockerfile: workers/Dockerfile
    ports: ["${METRICS_ADDRESS:-127.0.0.1}:9464:9464"]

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
    ports: ["${METRICS_ADDRESS:-127.0.0.1}:9465:9464"]
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

volumes:
  indexes:
  models:
