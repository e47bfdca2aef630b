# The recommended segmenter. Fit configs/joint/teacher.yaml first.
task: segmentation
name: best
model:
  class_path: emoseg.boundary.BoundarySegmenter
  init_args:
    encoder: FacebookAI/roberta-base
    warm_start: runs/joint/teacher/seed-0/best.ckpt
    encoder_lr: 5.0e-5
    lr: 1.0e-3
    calibrate: true
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - class_path: datamodules.segmentation.Segmentation
    extra:
      - class_path: datamodules.segmentation.LlamaReplies
        init_args:
          normalised: true
          labels: [neutral, joy, sadness, anger, fear, surprise]
          share: 0.25
    batch_size: 32
trainer:
  max_epochs: 4
