# Over memory_masac.yaml: the paper's own encoder and settings (Table 2). Not measured.
name: memory_paper
model:
  init_args:
    encoder:
      name: l3cube-pune/hing-bert
      layers: [-2]
      special_tokens: true
      respelling: null
    extras: [projections, wide_speaker, running_mean, residual_gru, deep_head]
    rebalance: 0.5
    hidden: 768
    dropout: 0.2
    lr: 1.0e-4
    optimizer: adam
    weight_decay: 1.0e-5
    schedule: constant
    standardise: false
    input_dropout: 0.0
    calibrate: false
data:
  init_args:
    batch_size: 64
trainer:
  max_epochs: 100
  gradient_clip_val: null
