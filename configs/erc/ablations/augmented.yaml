# Over devanagari_masac.yaml: misspell the training text, and vary its Hindi spellings.
name: devanagari_augmented
data:
  init_args:
    augment: true
