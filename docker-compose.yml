# Start it with deploy/up, which generates the passwords. Settings go in .env: see docs/operator/operations.md.
name: loandesk

x-lasting: &lasting
  restart: unless-stopped
  logging: &logging
    driver: local # rotates

x-loandesk: &loandesk
  image: loandesk:local
  pull_policy: never # the migrate service builds it
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: *logging

x-database: &database
  LOANDESK_DATABASE_URL: postgresql://loandesk:${POSTGRES_PASSWORD:?run deploy/up}@postgres:5432/loandesk

x-serving: &serving
  <<: [*loandesk, *lasting]
  environment:
    <<: *database
    LOANDESK_BROKER_URL: redis://:${REDIS_PASSWORD:?run deploy/up}@redis:6379/0
    LOANDESK_DATA_DIR: /var/lib/loandesk
    TMPDIR: /var/lib/loandesk # an upload can be too large for /tmp, which is in memory
    LOANDESK_PROMPTS_DIR: /etc/loandesk/prompts
    LOANDESK_LIBRARY_DIR: /etc/loandesk/library
    LOANDESK_NOTICES_DIR: /etc/loandesk/notices
    # These come from .env or the shell. Without a value, each has its usual default.
    LOANDESK_PUBLIC_URL:
    LOANDESK_LOG_LEVEL:
    LOANDESK_MODEL:
    LOANDESK_MODEL_URL:
    LOANDESK_MODEL_KEY:
    OPENAI_API_KEY:
    LOANDESK_MODEL_TIMEOUT_S:
    LOANDESK_REPLY_WITHIN_S:
    LOANDESK_MODEL_MAX_TOKENS:
    LOANDESK_MODEL_RATES:
    LOANDESK_MODEL_OPTIONS:
    LOANDESK_BATCH_WAIT_S:
    LOANDESK_MODEL_USE:
    LOANDESK_SUPERVISOR:
    LOANDESK_RECURSION_LIMIT:
    LOANDESK_MAX_CALLS_PER_REVIEW:
    LOANDESK_DAILY_BUDGET_USD:
    LOANDESK_NOTICE_WITHIN_DAYS:
    LOANDESK_LEASE_S:
    LOANDESK_MAX_QUEUE_DEPTH:
    LOANDESK_RATE_LIMIT_PER_MINUTE:
    LOANDESK_SEARCH_URL:
    LOANDESK_SEARCH_DOMAINS:
    LOANDESK_WEBHOOK_HOSTS:
    LOANDESK_OIDC_ISSUER:
    LOANDESK_OIDC_CLIENT_ID:
    LOANDESK_OIDC_CLIENT_SECRET:
    LOANDESK_OIDC_ROLES:
    LOANDESK_OIDC_GROUPS_CLAIM:
    LOANDESK_OIDC_SCOPES:
    OTEL_SDK_DISABLED:
    OTEL_TRACES_EXPORTER:
    OTEL_EXPORTER_OTLP_ENDPOINT:
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT:
    OTEL_EXPORTER_OTLP_PROTOCOL:
    OTEL_EXPORTER_OTLP_HEADERS:
    OTEL_EXPORTER_OTLP_CERTIFICATE:
    OTEL_EXPORTER_OTLP_COMPRESSION:
    OTEL_EXPORTER_OTLP_TIMEOUT:
    OTEL_SERVICE_NAME:
    OTEL_RESOURCE_ATTRIBUTES:
    OTEL_TRACES_SAMPLER:
    OTEL_TRACES_SAMPLER_ARG:
    # For the way to the model, to webhooks and to the sign-on provider.
    HTTPS_PROXY: ${HTTPS_PROXY:-${https_proxy:-}}
    HTTP_PROXY: ${HTTP_PROXY:-${http_proxy:-}}
    NO_PROXY: ${NO_PROXY:-${no_proxy:-}}
    SSL_CERT_FILE: ${MODEL_CA_FILE:+/etc/loandesk/certificates/${MODEL_CA_FILE:-}}
  volumes:
    - data:/var/lib/loandesk
    - type: bind
      source: ${LOANDESK_PROMPTS_DIR:-./deploy/prompts}
      target: /etc/loandesk/prompts
      read_only: true
      bind: {create_host_path: false}
    - type: bind
      source: ${LOANDESK_LIBRARY_DIR:-./deploy/library}
      target: /etc/loandesk/library
      read_only: true
      bind: {create_host_path: false}
    - type: bind
      source: ${LOANDESK_NOTICES_DIR:-./deploy/notices}
      target: /etc/loandesk/notices
      read_only: true
      bind: {create_host_path: false}
    - ./deploy/certificates:/etc/loandesk/certificates:ro
  extra_hosts: ["host.docker.internal:host-gateway"] # for a model served on this machine
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-checked: &checked
  interval: 10s
  timeout: 10s
  retries: 3
  start_period: 90s

services:
  migrate:
    <<: *loandesk
    build: {context: ., dockerfile: deploy/Dockerfile}
    pull_policy: build
    command: [loandesk, db, upgrade]
    environment:
      <<: *database
      LOANDESK_NOTICE_WITHIN_DAYS: # it gives the last release's cases their due dates
    depends_on:
      postgres: {condition: service_healthy}

  api:
    <<: *serving
    command: [loandesk, serve, --host, 0.0.0.0, --port, "8000"]
    ports: ["127.0.0.1:${API_PORTS:-8000}:8000"]
    deploy:
      replicas: ${API_REPLICAS:-1}
    stop_grace_period: 20s
    healthcheck:
      <<: *checked
      test: [CMD, python, /opt/healthcheck.py, api, "8000"]

  worker:
    <<: *serving
    command: [loandesk, worker, --concurrency, "${WORKER_CONCURRENCY:-16}"]
    deploy:
      replicas: ${WORKER_REPLICAS:-2}
    # The parts of a duration add up: a whole model call, then 30 s to store its reply.
    stop_grace_period: ${LOANDESK_MODEL_TIMEOUT_S:-60}s30s
    healthcheck:
      <<: *checked
      test: [CMD, python, /opt/healthcheck.py, worker]

  monitor-key:
    <<: *loandesk
    command: [loandesk, keys, create, prometheus, --role, monitor, --file, /var/lib/monitor-key/key]
    environment: *database
    volumes: ["monitor-key:/var/lib/monitor-key"]
    depends_on:
      migrate: {condition: service_completed_successfully}

  postgres:
    <<: *lasting
    image: postgres:17.12-bookworm
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: loandesk
      POSTGRES_DB: loandesk
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run deploy/up}
    volumes: ["postgres:/var/lib/postgresql/data"]
    shm_size: 256mb
    stop_grace_period: 60s
    healthcheck:
      <<: *checked
      # Over TCP, because the server that sets up a new volume answers on its socket and then restarts.
      test: [CMD, pg_isready, --host, 127.0.0.1, --port, "5432", --username, loandesk]

  redis:
    <<: *lasting
    image: redis:7.4.12-bookworm
    command:
      [redis-server, --bind, 0.0.0.0, --port, "6379", --appendonly, "yes", --maxmemory-policy, noeviction,
       --requirepass, "${REDIS_PASSWORD:?run deploy/up}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?run deploy/up}
    volumes: ["redis:/data"]
    healthcheck:
      <<: *checked
      test: [CMD, redis-cli, -p, "6379", -e, ping]

  prometheus:
    <<: *lasting
    image: prom/prometheus:v3.13.5
    command:
      - --config.file=/etc/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=100d
      - --web.listen-address=0.0.0.0:9090
    group_add: ["10001"] # Loandesk's group, which may read the key
    ports: ["127.0.0.1:${PROMETHEUS_PORT:-9090}:9090"]
    volumes:
      - ./deploy/prometheus:/etc/prometheus:ro
      - monitor-key:/var/lib/monitor-key:ro
      - prometheus:/prometheus
    depends_on:
      monitor-key: {condition: service_completed_successfully}
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *lasting
    image: grafana/grafana:12.4.16
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run deploy/up}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/loandesk.json
      # Nothing here needs the internet.
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
    ports: ["127.0.0.1:${GRAFANA_PORT:-3000}:3000"]
    volumes:
      - ./deploy/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./deploy/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./deploy/grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana
    depends_on:
      prometheus: {condition: service_healthy}
    healthcheck:
      <<: *checked
      test: [CMD, wget, -q, -Y, "off", -O, /dev/null, "http://127.0.0.1:3000/api/health"]

volumes:
  data:
  grafana:
  monitor-key:
  postgres:
  prometheus:
  redis:
