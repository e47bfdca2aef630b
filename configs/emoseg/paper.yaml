# Over bilstm.yaml: the paper's own settings (section 6.1). Not measured.
name: bilstm_paper
model:
  init_args:
    dropout: 0.0
    lr: 1.0e-3
    schedule: constant
trainer:
  max_epochs: -1
  max_steps: 10000
  gradient_clip_val: null
