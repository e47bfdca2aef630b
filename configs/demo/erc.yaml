# A small encoder on a small model-labelled sample. It shows the steps; its scores mean little.
task: demo
name: erc
results: runs/demo/results
model:
  init_args:
    encoder:
      name: sentence-transformers/all-MiniLM-L6-v2
data:
  init_args:
    train: examples/samples/erc.json
    batch_size: 4
trainer:
  max_epochs: 15
