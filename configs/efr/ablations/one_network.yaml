# Over best_meld.yaml: one network, from random weights.
name: best_one_network
model:
  init_args:
    warm_start: null
    members: 1
