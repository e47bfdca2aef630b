# Table 1: the whole sentence takes the emotion whose name is nearest. Nothing is trained.
task: segmentation
name: ngram_1
model:
  class_path: emoseg.baselines.CosineBaseline
  init_args:
    encoder:
      name: google-bert/bert-base-uncased
data:
  class_path: datamodules.segmentation.Segmentation
