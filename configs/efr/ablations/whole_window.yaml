# Over best_meld.yaml: turns outside the zone are candidates too.
name: best_whole_window
model:
  init_args:
    zone_only: false
