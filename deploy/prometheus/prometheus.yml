global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: rummy-referee
    authorization:
      credentials_file: /run/secrets/metrics_key
    static_configs:
      - targets: ["referee-1:8000", "referee-2:8000"]
