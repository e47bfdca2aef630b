# The segmentation paper's model: frozen BERT and a 4-layer BiLSTM.
task: segmentation
name: bilstm
model:
  class_path: emoseg.segmenter.Segmenter
  init_args:
    encoder:
      name: google-bert/bert-base-uncased
    hidden: 256
    layers: 4
    dropout: 0.3
    lr: 1.5e-3
data:
  class_path: datamodules.segmentation.Segmentation
  init_args:
    batch_size: 32
trainer:
  max_epochs: 12
