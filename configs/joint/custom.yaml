# The joint model on your own labelled conversations: add --data.train FILE.
task: custom
name: joint
model:
  class_path: emoflip.joint.model.Joint
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    emphasis: true
    window: 64
    encoder_lr: 1.0e-4
    embedding_lr: 2.0e-4
    lr: 2.0e-3
    rebalance: 0.25
    calibrate: true
data:
  class_path: datamodules.labelled.LabelledTable
  init_args:
    batch_size: 8
trainer:
  max_epochs: 10
