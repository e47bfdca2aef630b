task: goemotions
data:
  class_path: datamodules.sentences.GoEmotions
