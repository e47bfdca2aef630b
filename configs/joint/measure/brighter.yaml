task: brighter
data:
  class_path: datamodules.sentences.Brighter
