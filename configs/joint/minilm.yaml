# The model that ships. `make model` trains its teachers first.
task: joint
name: minilm
model:
  class_path: emoflip.joint.model.Joint
  init_args:
    encoder: sentence-transformers/all-MiniLM-L6-v2
    emphasis: true
    window: 64
    encoder_lr: 1.5e-4
    embedding_lr: 5.0e-4
    lr: 1.0e-3
    calibrate: true
    teachers:
      segmentation: [runs/segmentation/best/seed-0/best.ckpt]
      erc_meld: [runs/erc_meld/quick/seed-0/best.ckpt]
      erc_masac: [runs/erc_masac/quick/seed-0/best.ckpt]
      efr_meld: [runs/efr_meld/best/seed-0/best.ckpt]
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - class_path: datamodules.segmentation.Segmentation
      - class_path: datamodules.meld.Meld
      - class_path: datamodules.ediref.MeldFr
      - class_path: datamodules.ediref.MasacErc
        init_args: { chunk: 24 }
      - class_path: datamodules.sentences.GoEmotions
        init_args: { share: 0.3, joins: 4000 }
      - class_path: datamodules.everyday.EverydayEnglish
        init_args: { joins: 1200 }
      - class_path: datamodules.everyday.EverydayHinglish
        init_args: { joins: 600 }
    extra:
      - class_path: datamodules.sentences.Brighter
        init_args: { share: 0.4, joins: 500 }
      - class_path: datamodules.segmentation.LlamaReplies
        init_args: { share: 0.1 }
    batch_size: 96
trainer:
  max_epochs: 6
