# A linear layer on the memory network's embeddings, with no context.
task: erc_masac
name: probe
model:
  class_path: emoflip.erc.baselines.LinearProbe
  init_args:
    encoder:
      name: sentence-transformers/paraphrase-multilingual-mpnet-base-v2
      respelling: devanagari
    input_dropout: 0.5
    rebalance: 0.25
    weight_decay: 0.4
data:
  class_path: datamodules.ediref.MasacErc
  init_args:
    chunk: 15
    batch_size: 8
trainer:
  max_epochs: 12
