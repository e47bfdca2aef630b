# A base-size Hindi-English ERC model, which reads the Hindi words in Devanagari.
task: erc_masac
name: devanagari
model:
  class_path: emoflip.erc.context.ContextErc
  init_args:
    encoder: sentence-transformers/paraphrase-multilingual-mpnet-base-v2
    respelling: devanagari
    script: true
    top_layers: 8
    encoder_lr: 6.0e-5
    lr: 5.0e-4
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
