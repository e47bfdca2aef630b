# No emotions are given, so a flip that the model does not find has all its triggers missed.
name: bundled_end_to_end
model:
  init_args:
    given_emotions: false
