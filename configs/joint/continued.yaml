# Over minilm.yaml: a second, gentler stage on the same data.
name: continued
model:
  init_args:
    warm_start: runs/joint/minilm/seed-0/best.ckpt
    warm_heads: true
    encoder_lr: 1.0e-4
    embedding_lr: 2.0e-4
    lr: 5.0e-4
trainer:
  max_epochs: 1
