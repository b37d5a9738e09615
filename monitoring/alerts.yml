# Every process reports the ledger's figures, so they are combined with max. docs/operating.md has the remedies.
groups:
  - name: claimstream
    rules:
      - alert: LiveLaneLagging
        expr: max(claimstream_oldest_pending_seconds{lane="live"}) > 60
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: A live post has waited {{ $value | humanizeDuration }} for its verdict.

      - alert: PostsSampledOut
        expr: max(increase(claimstream_sampled_out_posts_total[10m])) > 0
        labels: {severity: critical}
        annotations:
          summary: The backlog is past its limit, and some live posts are not being accepted.

      - alert: BacklogStalled
        expr: |
          sum(max by (lane) (claimstream_backlog_posts)) > 0
          unless on () max(sum by (instance) (delta(claimstream_posts{state!="pending"}[5m]))) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Posts are pending and none is being finished.

      - alert: SourceSilent
        expr: max by (source) (claimstream_source_silence_seconds) > 900
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.source }} has delivered nothing for {{ $value | humanizeDuration }}."

      - alert: NoWorkers
        expr: max(claimstream_processes{role="worker"}) == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No worker is running.

      - alert: PostsFailing
        expr: max(delta(claimstream_posts{state="failed"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Posts have used up their attempts.

      - alert: RechecksLagging
        expr: max(claimstream_oldest_job_seconds{kind!="second_opinion"}) > 3600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Verdicts are over an hour behind the evidence.

      - alert: JobsFailing
        expr: max(delta(claimstream_failed_jobs[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: Jobs on claims have used up their attempts.

      - alert: DatabaseUnreachable
        expr: claimstream_ledger_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot read the database."

      - alert: NoMetrics
        expr: absent(claimstream_ledger_up)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No claimstream process answers Prometheus, so no other alert can fire.
