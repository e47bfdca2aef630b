# The emotion-flip paper's masked memory network.
task: erc_masac
name: memory
model:
  class_path: emoflip.erc.memory.MemoryErc
  init_args:
    encoder:
      name: sentence-transformers/paraphrase-multilingual-mpnet-base-v2
      respelling: devanagari
    hidden: 128
    hops: 4
    extras: [wide_speaker]
    rebalance: 0.25
    input_dropout: 0.5
    dropout: 0.25
    lr: 3.0e-3
    weight_decay: 0.4
data:
  class_path: datamodules.ediref.MasacErc
  init_args:
    chunk: 15
    batch_size: 24
trainer:
  max_epochs: 12
