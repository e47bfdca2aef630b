# Over best_masac.yaml: misspell the training text, and vary its Hindi spellings.
name: best_augmented
data:
  init_args:
    augment: true
