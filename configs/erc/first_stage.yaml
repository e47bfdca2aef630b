# One pass over the sentence corpora. The recommended English models start from its encoder.
task: sentences
name: first_stage
model:
  class_path: emoflip.erc.context.ContextErc
  init_args:
    encoder: FacebookAI/roberta-base
    encoder_lr: 4.0e-5
    lr: 5.0e-4
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - class_path: datamodules.sentences.GoEmotions
        init_args: { share: 0.7 }
      - class_path: datamodules.sentences.Brighter
    extra:
      # Never drawn: they are listed so that their validation and test text is kept out.
      - class_path: datamodules.meld.Meld
        init_args: { share: 0 }
      - class_path: datamodules.segmentation.Segmentation
        init_args: { share: 0 }
    batch_size: 64
trainer:
  max_epochs: 1
