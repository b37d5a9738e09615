# Opens Postgres and Redis to workers on other machines, over TLS and with passwords of your own:
#   docker compose -f docker-compose.yml -f docker-compose.tls.yml up -d
# ./certificates holds server.crt and server.key. The key must have mode 600 and belong to user 999,
# which is the user of both images.

services:
  postgres:
    command:
      - postgres
      - --ssl=on
      - --ssl_cert_file=/certificates/server.crt
      - --ssl_key_file=/certificates/server.key
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password before you open the port}
    ports: ["${PRIVATE_ADDRESS:?this machine's address on the workers' network}:5432:5432"]
    volumes: ["./certificates:/certificates:ro"]

  redis:
    # The plain port stays on loopback and the compose network.
    command:
      - redis-server
      - --save
      - ""
      - --requirepass
      - ${REDIS_PASSWORD:?choose a password before you open the port}
      - --tls-port
      - "6380"
      - --tls-cert-file
      - /certificates/server.crt
      - --tls-key-file
      - /certificates/server.key
      - --tls-auth-clients
      - "no"
    ports: ["${PRIVATE_ADDRESS:?this machine's address on the workers' network}:6380:6380"]
    volumes: ["./certificates:/certificates:ro"]
