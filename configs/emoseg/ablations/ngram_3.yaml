# Table 1, over ngram.yaml: three equal pieces.
name: ngram_3
model:
  init_args:
    pieces: 3
