# A small encoder on a small model-labelled sample. It shows the steps; its scores mean little.
task: demo
name: efr
results: runs/demo/results
model:
  init_args:
    calibrate: false
    encoder:
      name: sentence-transformers/all-MiniLM-L6-v2
data:
  init_args:
    train: examples/samples/efr.json
    batch_size: 8
trainer:
  max_epochs: 15
