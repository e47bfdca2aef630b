# Dialogue in Hindi, English and both. The recommended MaSaC model starts from its encoder.
task: hinglish
name: first_stage
model:
  class_path: emoflip.erc.context.ContextErc
  init_args:
    encoder: FacebookAI/xlm-roberta-large
    respelling: devanagari
    script: true
    window: 256
    top_layers: 16
    encoder_lr: 4.0e-5
    lr: 5.0e-4
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - class_path: datamodules.everyday.EverydayHinglish
    extra:
      - class_path: datamodules.everyday.EverydayHindi
      - class_path: datamodules.everyday.EverydayEnglish
        init_args: { share: 0.2 }
      - class_path: datamodules.meld.Meld
      # Never drawn: it is listed so that its validation and test text is kept out.
      - class_path: datamodules.ediref.MasacErc
        init_args: { share: 0 }
    batch_size: 192
trainer:
  max_epochs: 2
