# The recommended trigger model. Fit configs/efr/first_stage.yaml first.
task: efr_meld
name: best
model:
  class_path: emoflip.efr.pairs.PairEfr
  init_args:
    encoder:
      name: sentence-transformers/all-MiniLM-L6-v2
    top_speakers: 0
    warm_start: runs/causes/first_stage/seed-0/best.ckpt
    members: 4
    zone_only: true
    input_dropout: 0.6
    dropout: 0.0
    lr: 2.0e-3
    weight_decay: 0.1
    calibrate: true
data:
  class_path: datamodules.ediref.MeldFr
  init_args:
    batch_size: 64
trainer:
  max_epochs: 5
