# The recommended Hindi-English ERC model, which reads the Hindi words in Devanagari.
task: erc_masac
name: best
model:
  class_path: emoflip.erc.context.ContextErc
  init_args:
    encoder: FacebookAI/xlm-roberta-large
    respelling: devanagari
    script: true
    window: 256
    top_layers: 16
    encoder_lr: 3.0e-5
    lr: 3.0e-4
    rebalance: 0.25
    calibrate: true
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - class_path: datamodules.ediref.MasacErc
        init_args: { chunk: 24 }
    extra:
      - class_path: datamodules.everyday.EverydayHinglish
        init_args: { share: 0.35 }
    batch_size: 64
trainer:
  max_epochs: 3
