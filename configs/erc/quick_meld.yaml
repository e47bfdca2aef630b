# A smaller English ERC model, which reads turn by turn. Fit configs/erc/first_stage.yaml first.
task: erc_meld
name: quick
model:
  class_path: emoflip.erc.context.ContextErc
  init_args:
    encoder: FacebookAI/roberta-base
    warm_start: runs/sentences/first_stage/seed-0/best.ckpt
    encoder_lr: 3.0e-5
    lr: 5.0e-4
    calibrate: true
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - class_path: datamodules.meld.Meld
    batch_size: 64
trainer:
  max_epochs: 3
