cuptr_library(cuptr_scan FOLDERS . project recipes config cache shard stages workers
  USES cuptr_build_id cuptr_frontend cuptr_nolint cuptr_report cuptr_rules)
