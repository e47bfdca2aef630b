# The emotion-flip paper's trigger transformer, at a size that trains in a minute.
task: efr_masac
name: transformer
model:
  class_path: emoflip.efr.transformer.TransformerEfr
  init_args:
    encoder:
      name: sentence-transformers/all-MiniLM-L6-v2
    window: 5
    width: 128
    layers: 2
    feed_forward: 256
    input_dropout: 0.3
    standardise: false
    calibrate: true
    lr: 2.0e-3
    weight_decay: 0.1
data:
  class_path: datamodules.ediref.MasacEfr
  init_args:
    batch_size: 64
trainer:
  max_epochs: 8
