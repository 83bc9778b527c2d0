global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  # Every replica reports the same totals, from the database: aggregate them with max, never with sum.
  # Only loandesk_http_requests_total is a process's own.
  - job_name: loandesk
    authorization:
      credentials_file: /var/lib/monitor-key/key
    dns_sd_configs:
      - names: [api]
        type: A
        port: 8000
        refresh_interval: 10s
