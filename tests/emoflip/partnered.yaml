# The recommended MaSaC model of version 0.1.0, whose checkpoints must still open.
task: erc_masac
name: best
model:
  class_path: emoflip.erc.partnered.PartneredErc
  init_args:
    encoder: FacebookAI/xlm-roberta-large
    script: true
    window: 256
    top_layers: 16
    encoder_lr: 3.0e-5
    lr: 3.0e-4
    rebalance: 0.25
    calibrate: true
    partner_share: 0.33
    partner:
      encoder: sentence-transformers/all-MiniLM-L6-v2
      ngrams: true
      encoder_lr: 1.5e-4
      embedding_lr: 5.0e-4
      lr: 1.5e-3
      dropout: 0.2
      rebalance: 0.25
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - class_path: datamodules.ediref.MasacErc
        init_args: { chunk: 24 }
    batch_size: 56
trainer:
  max_epochs: 4
