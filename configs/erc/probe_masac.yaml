# A linear layer on the memory network's embeddings, with no context.
task: erc_masac
name: probe
model:
  class_path: emoflip.erc.baselines.LinearProbe
  init_args:
    encoder:
      name: FacebookAI/xlm-roberta-base
    input_dropout: 0.2
    weight_decay: 0.1
data:
  class_path: datamodules.ediref.MasacErc
  init_args:
    chunk: 15
    batch_size: 8
trainer:
  max_epochs: 12
