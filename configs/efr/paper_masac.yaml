# Over transformer_masac.yaml: the paper's own encoder and settings (Table 2). Not measured.
name: transformer_paper
model:
  init_args:
    encoder:
      name: l3cube-pune/hing-bert
    width: 768
    layers: 6
    feed_forward: 1024
    lr: 5.0e-7
    optimizer: adam
    weight_decay: 1.0e-5
    schedule: constant
    standardise: false
    input_dropout: 0.0
    calibrate: false
data:
  init_args:
    batch_size: 2000
trainer:
  max_epochs: 1000
  gradient_clip_val: null
