# Table 1, over ngram.yaml: two equal pieces.
name: ngram_2
model:
  init_args:
    pieces: 2
