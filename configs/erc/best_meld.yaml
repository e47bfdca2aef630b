# The recommended English ERC model.
task: erc_meld
name: best
model:
  class_path: emoflip.erc.context.ContextErc
  init_args:
    encoder: FacebookAI/roberta-large
    script: true
    window: 256
    top_layers: 16
    encoder_lr: 2.5e-5
    lr: 3.0e-4
    calibrate: true
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - class_path: datamodules.meld.Meld
    batch_size: 64
trainer:
  max_epochs: 4
