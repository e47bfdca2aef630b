# Model-labelled causes. The recommended MELD-FR model starts from these networks.
task: causes
name: first_stage
model:
  class_path: emoflip.efr.pairs.PairEfr
  init_args:
    encoder:
      name: sentence-transformers/all-MiniLM-L6-v2
    top_speakers: 0
    members: 4
    input_dropout: 0.3
    dropout: 0.0
    lr: 2.0e-3
    weight_decay: 0.1
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
      - class_path: datamodules.causes.EnglishCauses
        init_args:
          labels: [neutral, joy, sadness, anger, fear, surprise, disgust] # MELD-FR's
    extra:
      # Never drawn: it is listed so that its validation and test text is kept out.
      - class_path: datamodules.ediref.MeldFr
        init_args: { share: 0 }
    batch_size: 256
trainer:
  max_epochs: 3
