# Over best_*.yaml: the same weights, given the bundled model's emotions in place of gold ones.
name: best_predicted_emotions
weights: best
data:
  init_args:
    predicted_emotions: true
