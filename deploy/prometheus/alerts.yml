# docs/operator/monitoring.md says what to do about each alert. alerts.test.yml holds their tests.
groups:
  - name: loandesk
    rules:
      # The totals never reset, so a count is the total now less the total then. Unlike increase(), this
      # is exact, outlives a replica, and counts a series from zero when it is new: a model's first error.
      - record: loandesk:model_calls:increase15m
        expr: |
          sum by (outcome) (
            max without (instance) (loandesk_model_calls_total) - (
              max without (instance) (last_over_time(loandesk_model_calls_total[1h] offset 15m))
              or 0 * max without (instance) (loandesk_model_calls_total)
            )
          )
          and on () last_over_time(loandesk_queue_depth[1h] offset 15m)
      - record: loandesk:reviews:increase15m
        expr: |
          max by (status) (loandesk_reviews_total)
          - max by (status) (last_over_time(loandesk_reviews_total[1h] offset 15m))
      - record: loandesk:review_modes:increase15m
        expr: |
          max by (mode) (loandesk_review_modes_total)
          - max by (mode) (last_over_time(loandesk_review_modes_total[1h] offset 15m))
      - record: loandesk:jobs_ended:total
        expr: |
          sum(max without (instance) (loandesk_reviews_total))
          + sum(max without (instance) (loandesk_chat_jobs_total))

      - alert: LoandeskDown
        expr: absent(up{job="loandesk"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No API process gives its metrics. The API or the database is down, or the key was revoked.

      # Running jobs count too: with no worker left, nothing takes them from the dead one.
      - alert: LoandeskQueueStuck
        expr: |
          max(loandesk_queue_depth + loandesk_jobs_running) > 0
          and changes(loandesk:jobs_ended:total[5m]) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Jobs are open ({{ $value }}), and none has ended for over 5 minutes."

      - alert: LoandeskQueueSlow
        expr: max(loandesk_oldest_queued_job_age_seconds) > 15 * 60
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "The oldest queued job has waited {{ $value | humanizeDuration }}."

      - alert: LoandeskModelErrors
        expr: |
          (sum(loandesk:model_calls:increase15m{outcome=~"error|timeout|rate_limited|rejected"}) >= 3)
          / sum(loandesk:model_calls:increase15m) > 0.1
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of model calls failed in 15 minutes."

      - alert: LoandeskReviewsDegraded
        expr: |
          (sum(loandesk:review_modes:increase15m{mode="degraded"}) >= 2)
          / sum(loandesk:review_modes:increase15m) > 0.2
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of reviews fell back to rules in 15 minutes."

      - alert: LoandeskReviewsFailed
        expr: sum(loandesk:reviews:increase15m{status="failed"}) > 0
        labels: {severity: warning}
        annotations:
          summary: "Reviews ended with no result in the last 15 minutes: {{ $value }}."

      - alert: LoandeskCasesOverdue
        expr: sum(max by (stage) (loandesk_overdue_cases)) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Cases are past the day by which the applicant was due an answer: {{ $value }}."

      - alert: LoandeskDeliveriesLate
        expr: max(loandesk_oldest_pending_delivery_age_seconds) > 15 * 60
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "A webhook's delivery has been pending for {{ $value | humanizeDuration }}."

      - alert: LoandeskDeliveriesFailed
        expr: max(loandesk_deliveries{status="failed"}) > 0
        labels: {severity: warning}
        annotations:
          summary: "Deliveries to webhooks have no attempt left: {{ $value }}."

      - alert: LoandeskBudgetLow
        expr: 1 > max(loandesk_spent_today_usd) / max(loandesk_daily_budget_usd) >= 0.8
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of today's model budget is spent."

      - alert: LoandeskBudgetSpent
        expr: max(loandesk_spent_today_usd) >= max(loandesk_daily_budget_usd)
        labels: {severity: critical}
        annotations:
          summary: Today's model budget is spent. Agents use their rules until midnight UTC.
