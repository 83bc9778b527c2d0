apiVersion: 1

providers:
  - name: Loandesk
    type: file
    options:
      path: /etc/grafana/dashboards
