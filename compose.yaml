# Baize on three NATS servers. Only Baize's port is published, and on loopback unless BAIZE_PUBLISH
# says otherwise. Set NATS_PASSWORD and NATS_ROUTE_PASSWORD, of letters and digits, in a .env file,
# and BAIZE_PUBLIC_URL if people reach Baize anywhere but at http://127.0.0.1:8080.
name: baize

x-nats-environment: &nats-environment
  NATS_LISTEN: '"0.0.0.0:4222"'
  NATS_MONITOR: '"127.0.0.1:8222"'
  NATS_CLUSTER_LISTEN: '"0.0.0.0:6222"'
  NATS_STORE: '"/data"'
  NATS_PASSWORD: '"${NATS_PASSWORD:-changeme}"'
  NATS_ROUTE_PASSWORD: '"${NATS_ROUTE_PASSWORD:-changemetoo}"'
  NATS_ROUTE_1: '"nats://route:${NATS_ROUTE_PASSWORD:-changemetoo}@nats-1:6222"'
  NATS_ROUTE_2: '"nats://route:${NATS_ROUTE_PASSWORD:-changemetoo}@nats-2:6222"'
  NATS_ROUTE_3: '"nats://route:${NATS_ROUTE_PASSWORD:-changemetoo}@nats-3:6222"'

x-nats: &nats
  image: nats:2.15-alpine
  command: [--config, /etc/nats/baize.conf]
  restart: unless-stopped
  networks: [log]
  healthcheck:
    test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz?js-server-only=true"]
    interval: 2s
    retries: 30

x-baize: &baize
  build: .
  restart: unless-stopped
  networks: [log, default]
  environment: &baize-environment
    # These four are fixed by the port, the volumes and the NATS servers of this file.
    BAIZE_ADDR: 0.0.0.0:8080
    BAIZE_DATA: /data
    BAIZE_KEYS: /keys
    BAIZE_NATS: >-
      nats://baize:${NATS_PASSWORD:-changeme}@nats-1:4222,nats://baize:${NATS_PASSWORD:-changeme}@nats-2:4222,nats://baize:${NATS_PASSWORD:-changeme}@nats-3:4222
    # Only the service "standby" is one.
    BAIZE_STANDBY: "false"
    BAIZE_BACKUPS: ${BAIZE_BACKUPS:-/backups}
    # Whatever reaches the published port from this machine, a proxy above all, arrives from the network's gateway.
    # Its X-Forwarded-For is believed, or all visitors would share that one address and its limits.
    BAIZE_TRUSTED_PROXY: ${DOCKER_NETWORK:-10.213.77}.1${BAIZE_TRUSTED_PROXY:+,$BAIZE_TRUSTED_PROXY}
    # Each of the rest is taken from the shell or .env, and is left unset if neither has it.
    BAIZE_BEACON:
    BAIZE_PUBLIC_URL:
    BAIZE_HTTPS:
    BAIZE_HTTP_ADDR:
    BAIZE_ACME_DIRECTORY:
    BAIZE_TLS_CERT:
    BAIZE_TLS_KEY:
    BAIZE_DEMO:
    BAIZE_BACKUP_EVERY:
    BAIZE_BACKUPS_KEPT:
    BAIZE_JOIN:
    BAIZE_OIDC_ISSUER:
    BAIZE_OIDC_CLIENT_ID:
    BAIZE_OIDC_CLIENT_SECRET:
    BAIZE_OIDC_MEMBERS_ONLY:
    BAIZE_IDLE:
    BAIZE_DRAW_EVERY:
    BAIZE_DRAW_RULES:
    BAIZE_WITNESSES:
    BAIZE_LOTTERY_FILE:
    BAIZE_NATS_CREDS:
    BAIZE_NATS_CA:
    BAIZE_NATS_CERT:
    BAIZE_NATS_KEY:
    BAIZE_REPLICAS:
    BAIZE_LEASE:
    BAIZE_RATE_LIMIT:
    BAIZE_JOIN_LIMIT:
    BAIZE_MAX_GAMES:
    BAIZE_MAX_STREAMS:
    BAIZE_GUEST_BUDGET:
    BAIZE_CORS_ORIGIN:
    BAIZE_LOG_LEVEL:
    BAIZE_LOG_FORMAT:
  depends_on:
    nats-1: {condition: service_healthy}
    nats-2: {condition: service_healthy}
    nats-3: {condition: service_healthy}

services:
  nats-1:
    <<: *nats
    environment: {<<: *nats-environment, NATS_NAME: nats-1}
    volumes: [nats-1:/data, ./deploy/nats.conf:/etc/nats/baize.conf:ro]
  nats-2:
    <<: *nats
    environment: {<<: *nats-environment, NATS_NAME: nats-2}
    volumes: [nats-2:/data, ./deploy/nats.conf:/etc/nats/baize.conf:ro]
  nats-3:
    <<: *nats
    environment: {<<: *nats-environment, NATS_NAME: nats-3}
    volumes: [nats-3:/data, ./deploy/nats.conf:/etc/nats/baize.conf:ro]

  baize:
    <<: *baize
    ports: ["${BAIZE_PUBLISH:-127.0.0.1:8080}:8080"]
    volumes: [baize:/data, keys:/keys, backups:/backups]
  standby:
    <<: *baize
    profiles: [standby]
    environment: {<<: *baize-environment, BAIZE_STANDBY: "true"}
    # It starts second, so that "baize" stays the active one when both are replaced.
    depends_on:
      baize: {condition: service_healthy}
    ports: ["${BAIZE_PUBLISH_STANDBY:-127.0.0.1:8081}:8080"]
    volumes: [standby:/data, keys:/keys, backups:/backups]

networks:
  log: {internal: true}
  # Its addresses are fixed so that the gateway can be named above. If they are in use, set DOCKER_NETWORK to three other numbers.
  default:
    ipam:
      config: [{subnet: "${DOCKER_NETWORK:-10.213.77}.0/24", gateway: "${DOCKER_NETWORK:-10.213.77}.1"}]

volumes: {nats-1: {}, nats-2: {}, nats-3: {}, baize: {}, standby: {}, keys: {}, backups: {}}
