apiVersion: 1
providers:
  - {name: rummy-referee, type: file, options: {path: /etc/grafana/dashboards}}
