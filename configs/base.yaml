# Read first by every command. A config given with --config, and then any flag, overrides it.
seed_everything: 0
runs: runs
results: results
wandb: offline
trainer:
  accelerator: auto
  devices: 1
  precision: null # bf16-mixed where the hardware has it
  max_epochs: 10
  gradient_clip_val: 1.0
  log_every_n_steps: 10
  num_sanity_val_steps: 0
  enable_model_summary: false
  use_distributed_sampler: false # the datamodules share batches out themselves
