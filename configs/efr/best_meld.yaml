# The recommended trigger model.
task: efr_meld
name: best
model:
  class_path: emoflip.efr.pairs.PairEfr
  init_args:
    encoder:
      name: sentence-transformers/all-MiniLM-L6-v2
    top_speakers: 0
    input_dropout: 0.6
    lr: 2.0e-3
    weight_decay: 0.1
    calibrate: true
data:
  class_path: datamodules.ediref.MeldFr
  init_args:
    batch_size: 64
trainer:
  max_epochs: 8
