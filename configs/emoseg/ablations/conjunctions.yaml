# Over ngram.yaml: a new piece opens at each "but" and "and".
name: conjunctions
model:
  init_args:
    split_at: [but, and]
