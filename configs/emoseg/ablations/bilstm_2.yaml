# Table 2: two layers.
name: bilstm_2
model:
  init_args:
    layers: 2
