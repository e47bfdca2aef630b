# Table 2: two layers, forwards only.
name: lstm_2
model:
  init_args:
    layers: 2
    bidirectional: false
