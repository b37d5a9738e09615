rule_files: [alerts.yml]

tests:
  - name: a live lane that stays behind alerts once, and a long backfill does not
    interval: 1m
    input_series:
      - {series: 'claimstream_oldest_pending_seconds{lane="live", instance="a"}', values: 1 200 1 120x10}
      - {series: 'claimstream_oldest_pending_seconds{lane="live", instance="b"}', values: 1 200 1 120x10}
      - {series: 'claimstream_oldest_pending_seconds{lane="backfill", instance="a"}', values: 9000x13}
    alert_rule_test:
      - {alertname: LiveLaneLagging, eval_time: 7m}
      - alertname: LiveLaneLagging
        eval_time: 9m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: A live post has waited 2m 0s for its verdict.}

  - name: sampling alerts while it goes on
    interval: 1m
    input_series:
      - {series: claimstream_sampled_out_posts_total, values: 40x5 90x20}
    alert_rule_test:
      - {alertname: PostsSampledOut, eval_time: 5m}
      - alertname: PostsSampledOut
        eval_time: 7m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "The backlog is past its limit, and some live posts are not being accepted."}
      - {alertname: PostsSampledOut, eval_time: 20m}

  - name: a backlog alerts only when nothing is being finished
    interval: 1m
    input_series:
      - {series: 'claimstream_backlog_posts{lane="backfill", instance="a"}', values: 500x40 0x20}
      - {series: 'claimstream_posts{state="pending", instance="a"}', values: 500+1x60}
      - {series: 'claimstream_posts{state="checked", instance="a"}', values: 0+10x20 200x40}
    alert_rule_test:
      - {alertname: BacklogStalled, eval_time: 20m}
      - alertname: BacklogStalled
        eval_time: 38m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: Posts are pending and none is being finished.}
      - {alertname: BacklogStalled, eval_time: 55m}

  - name: only the silent source alerts
    interval: 1m
    input_series:
      - {series: 'claimstream_source_silence_seconds{source="jetstream", instance="a"}', values: 0+60x30}
      - {series: 'claimstream_source_silence_seconds{source="rss", instance="a"}', values: 250x30}
    alert_rule_test:
      - {alertname: SourceSilent, eval_time: 15m}
      - alertname: SourceSilent
        eval_time: 20m
        exp_alerts:
          - exp_labels: {severity: warning, source: jetstream}
            exp_annotations: {summary: jetstream has delivered nothing for 20m 0s.}

  - name: a restart of the last worker is quiet, and its loss is not
    interval: 1m
    input_series:
      - {series: 'claimstream_processes{role="worker", instance="a"}', values: 1 0 0 1 1 0x10}
      - {series: 'claimstream_processes{role="dispatch", instance="a"}', values: 1x15}
    alert_rule_test:
      - {alertname: NoWorkers, eval_time: 6m}
      - alertname: NoWorkers
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: No worker is running.}

  - name: a new failure alerts, and old ones do not
    interval: 1m
    input_series:
      - {series: 'claimstream_posts{state="failed", instance="a"}', values: 3x10 4x30}
    alert_rule_test:
      - {alertname: PostsFailing, eval_time: 10m}
      - alertname: PostsFailing
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Posts have used up their attempts.}
      - {alertname: PostsFailing, eval_time: 30m}

  - name: the process that lost the database is named, and then every process is gone
    interval: 1m
    input_series:
      - {series: 'claimstream_ledger_up{instance="a"}', values: 1x10 stale}
      - {series: 'claimstream_ledger_up{instance="b"}', values: 1 0 1 0x7 stale}
    alert_rule_test:
      - {alertname: DatabaseUnreachable, eval_time: 3m}
      - alertname: DatabaseUnreachable
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: critical, instance: b}
            exp_annotations: {summary: b cannot read the database.}
      - {alertname: NoMetrics, eval_time: 10m}
      - alertname: NoMetrics
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "No claimstream process answers Prometheus, so no other alert can fire."}

  - name: late rechecks and a failed job alert, and a second opinion that waits for its budget does not
    interval: 1m
    input_series:
      - {series: 'claimstream_oldest_job_seconds{kind="second_opinion"}', values: 50000x20}
      - {series: 'claimstream_oldest_job_seconds{kind="recheck"}', values: 0x9 4000x10}
      - {series: 'claimstream_failed_jobs{kind="recheck"}', values: 2x9 3x10}
    alert_rule_test:
      - {alertname: RechecksLagging, eval_time: 9m}
      - {alertname: JobsFailing, eval_time: 9m}
      - alertname: RechecksLagging
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Verdicts are over an hour behind the evidence.}
      - alertname: JobsFailing
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: Jobs on claims have used up their attempts.}
