# Over best_meld.yaml: from random weights.
name: best_no_first_stage
model:
  init_args:
    warm_start: null
