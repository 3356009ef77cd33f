# Two replicas behind nginx, with Prometheus and Grafana. See docs/operations.md.
name: rummy-referee

x-referee: &referee
  build: ..
  environment:
    RUMMY_REFEREE_API_KEYS: ${RUMMY_REFEREE_API_KEYS:?set the keys of your callers},${METRICS_KEY:?set a key for Prometheus}
    RUMMY_REFEREE_WORKERS: "2"
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  restart: unless-stopped

services:
  referee-1: *referee
  referee-2: *referee

  nginx:
    image: nginx:1.28-alpine
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      referee-1: {condition: service_healthy, restart: true}
      referee-2: {condition: service_healthy, restart: true}
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes: ["./prometheus:/etc/prometheus:ro", "prometheus-data:/prometheus"]
    secrets: [metrics_key]
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set a password for Grafana}
    volumes:
      - ./grafana/datasource.yml:/etc/grafana/provisioning/datasources/referee.yml:ro
      - ./grafana/provider.yml:/etc/grafana/provisioning/dashboards/referee.yml:ro
      - ./grafana/dashboard.json:/etc/grafana/dashboards/referee.json:ro
    restart: unless-stopped

secrets:
  metrics_key:
    environment: METRICS_KEY

volumes:
  prometheus-data:
