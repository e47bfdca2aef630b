# A small Hindi-English ERC model, which reads turn by turn.
task: erc_masac
name: quick
model:
  class_path: emoflip.erc.context.ContextErc
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    ngrams: true
    encoder_lr: 1.5e-4
    embedding_lr: 5.0e-4
    lr: 2.0e-3
    dropout: 0.2
    rebalance: 0.25
    calibrate: true
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - class_path: datamodules.ediref.MasacErc
        init_args: { chunk: 32 }
    extra:
      - class_path: datamodules.everyday.EverydayHinglish
        init_args: { share: 0.5 }
    batch_size: 96
trainer:
  max_epochs: 4
