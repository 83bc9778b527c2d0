# promtool test rules deploy/prometheus/alerts.test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: one replica is enough, and none is an outage
    interval: 1m
    input_series:
      - {series: 'up{job="loandesk", instance="a"}', values: 0x20}
      - {series: 'up{job="loandesk", instance="b"}', values: 1x10 0x10}
    alert_rule_test:
      - {eval_time: 12m, alertname: LoandeskDown}
      - &down
        eval_time: 14m
        alertname: LoandeskDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No API process gives its metrics. The API or the database is down, or the key was revoked.

  - name: so is having no replica to scrape
    interval: 1m
    alert_rule_test: [*down]

  - name: a backlog that moves is slow, and stuck only once it stops
    interval: 1m
    input_series:
      - {series: 'loandesk_queue_depth{instance="a"}', values: 40x40}
      - {series: 'loandesk_queue_depth{instance="b"}', values: 40x40}
      - {series: 'loandesk_jobs_running{instance="a"}', values: 2x40}
      - {series: 'loandesk_jobs_running{instance="b"}', values: 2x40}
      - {series: 'loandesk_oldest_queued_job_age_seconds{instance="a"}', values: 0+60x40}
      - {series: 'loandesk_reviews_total{instance="a", status="completed"}', values: 0+5x20 100x20}
      - {series: 'loandesk_chat_jobs_total{instance="a", kind="coach", status="completed"}', values: 0x40}
    alert_rule_test:
      - {eval_time: 15m, alertname: LoandeskQueueSlow}
      - eval_time: 20m
        alertname: LoandeskQueueSlow
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: The oldest queued job has waited 20m 0s.}
      - {eval_time: 20m, alertname: LoandeskQueueStuck}
      - eval_time: 31m
        alertname: LoandeskQueueStuck
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "Jobs are open (42), and none has ended for over 5 minutes."}

  - name: an idle desk is not stuck, but a job left by the last worker is
    interval: 1m
    input_series:
      - {series: 'loandesk_queue_depth{instance="a"}', values: 0x40}
      - {series: 'loandesk_jobs_running{instance="a"}', values: 0x20 1x20}
      - {series: 'loandesk_reviews_total{instance="a", status="completed"}', values: 7x40}
      - {series: 'loandesk_chat_jobs_total{instance="a", kind="coach", status="completed"}', values: 0x40}
    alert_rule_test:
      - {eval_time: 24m, alertname: LoandeskQueueStuck}
      - eval_time: 27m
        alertname: LoandeskQueueStuck
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "Jobs are open (1), and none has ended for over 5 minutes."}

  - name: a model's first errors count, though their series is new and never rises
    interval: 1m
    input_series:
      - {series: 'loandesk_queue_depth{instance="a"}', values: 0x50}
      - {series: 'loandesk_model_calls_total{instance="a", agent="fraud", outcome="ok"}', values: 0+1x50}
      - {series: 'loandesk_model_calls_total{instance="b", agent="fraud", outcome="ok"}', values: 0+1x50}
      - {series: 'loandesk_model_calls_total{instance="a", agent="fraud", outcome="rejected"}', values: _x20 5x30}
    alert_rule_test:
      - {eval_time: 19m, alertname: LoandeskModelErrors}
      - eval_time: 23m
        alertname: LoandeskModelErrors
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: 25% of model calls failed in 15 minutes.}
      - {eval_time: 40m, alertname: LoandeskModelErrors}

  - name: old errors are no news to a new Prometheus or a new replica, and nor are a few among many
    interval: 1m
    input_series:
      - {series: 'loandesk_queue_depth{instance="a"}', values: 0x20 stale}
      - {series: 'loandesk_model_calls_total{instance="a", outcome="error"}', values: 900x20 stale}
      - {series: 'loandesk_model_calls_total{instance="a", outcome="ok"}', values: 0+100x20 stale}
      - {series: 'loandesk_queue_depth{instance="b"}', values: _x23 0x20}
      - {series: 'loandesk_model_calls_total{instance="b", outcome="error"}', values: _x23 900+1x20}
      - {series: 'loandesk_model_calls_total{instance="b", outcome="ok"}', values: _x23 2300+100x20}
    alert_rule_test:
      - {eval_time: 5m, alertname: LoandeskModelErrors}
      - {eval_time: 28m, alertname: LoandeskModelErrors}
      - {eval_time: 39m, alertname: LoandeskModelErrors}

  - name: one degraded review is no alarm, but a large share is
    interval: 1m
    input_series:
      - {series: 'loandesk_review_modes_total{instance="a", mode="model"}', values: 50x29 54x20}
      - {series: 'loandesk_review_modes_total{instance="a", mode="degraded"}', values: 0x19 1x9 6x20}
    alert_rule_test:
      - {eval_time: 28m, alertname: LoandeskReviewsDegraded}
      - eval_time: 33m
        alertname: LoandeskReviewsDegraded
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: 60% of reviews fell back to rules in 15 minutes.}

  - name: a small degraded share is no alarm
    interval: 1m
    input_series:
      - {series: 'loandesk_review_modes_total{instance="a", mode="model"}', values: 0+9x30}
      - {series: 'loandesk_review_modes_total{instance="a", mode="degraded"}', values: 0+1x30}
    alert_rule_test:
      - {eval_time: 30m, alertname: LoandeskReviewsDegraded}

  - name: one failed review is reported, once for all replicas
    interval: 1m
    input_series:
      - {series: 'loandesk_reviews_total{instance="a", status="failed"}', values: 3x19 4x30}
      - {series: 'loandesk_reviews_total{instance="b", status="failed"}', values: 3x19 4x30}
    alert_rule_test:
      - {eval_time: 19m, alertname: LoandeskReviewsFailed}
      - eval_time: 21m
        alertname: LoandeskReviewsFailed
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Reviews ended with no result in the last 15 minutes: 1."}
      - {eval_time: 40m, alertname: LoandeskReviewsFailed}

  - name: overdue cases are added up over stages and not over replicas, until the last is answered
    interval: 1m
    input_series:
      - {series: 'loandesk_overdue_cases{instance="a", stage="to_decide"}', values: 0x9 2x9 0x20}
      - {series: 'loandesk_overdue_cases{instance="b", stage="to_decide"}', values: 0x9 2x9 0x20}
      - {series: 'loandesk_overdue_cases{instance="a", stage="notice_due"}', values: 0x9 1x19 0x10}
      - {series: 'loandesk_overdue_cases{instance="b", stage="notice_due"}', values: 0x9 1x19 0x10}
    alert_rule_test:
      - {eval_time: 9m, alertname: LoandeskCasesOverdue}
      - eval_time: 16m
        alertname: LoandeskCasesOverdue
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Cases are past the day by which the applicant was due an answer: 3."}
      - {eval_time: 31m, alertname: LoandeskCasesOverdue}

  - name: a webhook's receiver is down until a delivery fails, and an admin sends it again
    interval: 1m
    input_series:
      - {series: 'loandesk_oldest_pending_delivery_age_seconds{instance="a"}', values: 0+60x20 0x10}
      - {series: 'loandesk_deliveries{instance="a", status="pending"}', values: 2x20 0x10}
      - {series: 'loandesk_deliveries{instance="a", status="failed"}', values: 0x20 2x4 0x5}
      - {series: 'loandesk_deliveries{instance="b", status="failed"}', values: 0x20 2x4 0x5}
    alert_rule_test:
      - {eval_time: 14m, alertname: LoandeskDeliveriesLate}
      - eval_time: 18m
        alertname: LoandeskDeliveriesLate
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: A webhook's delivery has been pending for 18m 0s.}
      - {eval_time: 18m, alertname: LoandeskDeliveriesFailed}
      - eval_time: 22m
        alertname: LoandeskDeliveriesFailed
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "Deliveries to webhooks have no attempt left: 2."}
      - {eval_time: 28m, alertname: LoandeskDeliveriesFailed}

  - name: the budget runs low, is spent, and is new at midnight
    interval: 1m
    input_series:
      - {series: 'loandesk_daily_budget_usd{instance="a"}', values: 10x15}
      - {series: 'loandesk_spent_today_usd{instance="a"}', values: 0+1x10 0x4}
      - {series: 'loandesk_spent_today_usd{instance="b"}', values: 0+1x10 0x4}
    alert_rule_test:
      - {eval_time: 7m, alertname: LoandeskBudgetLow}
      - eval_time: 9m
        alertname: LoandeskBudgetLow
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: 90% of today's model budget is spent.}
      - {eval_time: 9m, alertname: LoandeskBudgetSpent}
      - {eval_time: 10m, alertname: LoandeskBudgetLow}
      - eval_time: 10m
        alertname: LoandeskBudgetSpent
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: Today's model budget is spent. Agents use their rules until midnight UTC.}
      - {eval_time: 12m, alertname: LoandeskBudgetSpent}

  - name: with no budget, spending is no alarm
    interval: 1m
    input_series:
      - {series: 'loandesk_spent_today_usd{instance="a"}', values: 0+100x10}
    alert_rule_test:
      - {eval_time: 10m, alertname: LoandeskBudgetLow}
      - {eval_time: 10m, alertname: LoandeskBudgetSpent}
