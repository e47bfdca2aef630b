# Table 2: four layers, forwards only.
name: lstm_4
model:
  init_args:
    bidirectional: false
