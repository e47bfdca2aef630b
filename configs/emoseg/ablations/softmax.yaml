# Table 1: softmax regression on each token.
name: softmax
model:
  init_args:
    network: softmax
