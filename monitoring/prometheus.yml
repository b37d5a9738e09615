global:
  scrape_interval: 5s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: claimstream
    # Compose's DNS answers with every replica of a service, so `--scale worker=4` needs no change here.
    dns_sd_configs:
      - names: [producer, dispatch, worker, worker-gpu, web]
        type: A
        port: 9464
        refresh_interval: 10s
    file_sd_configs:
      - files: [targets/*.yml]
    relabel_configs:
      - source_labels: [__meta_dns_name]
        regex: (.+)
        target_label: service
