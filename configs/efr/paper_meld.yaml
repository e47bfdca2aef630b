# Over transformer_meld.yaml: the paper's own encoder and settings (Table 2). Not measured.
# It sends the texts to Voyage, with the key in EMBEDDINGS_API_KEY.
name: transformer_paper
model:
  init_args:
    encoder:
      name: voyage-lite-02-instruct
      endpoint: https://api.voyageai.com/v1
      input_type: document
    width: 1024
    layers: 6
    feed_forward: 1024
    lr: 5.0e-7
    optimizer: adam
    weight_decay: 1.0e-5
    schedule: constant
    standardise: false
    input_dropout: 0.0
    calibrate: false
data:
  init_args:
    batch_size: 1000
trainer:
  max_epochs: 1000
  gradient_clip_val: null
