# The emotion-flip paper's masked memory network.
task: erc_masac
name: memory
model:
  class_path: emoflip.erc.memory.MemoryErc
  init_args:
    encoder:
      name: FacebookAI/xlm-roberta-base
    hidden: 256
    hops: 4
    input_dropout: 0.2
    dropout: 0.5
    lr: 1.0e-3
    weight_decay: 0.1
data:
  class_path: datamodules.ediref.MasacErc
  init_args:
    chunk: 15
    batch_size: 8
trainer:
  max_epochs: 12
