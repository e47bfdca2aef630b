seed_everything: 0
trainer:
  accelerator: auto
  strategy: auto
  devices: 1
  num_nodes: 1
  precision: 32-true
  logger: null
  callbacks: null
  fast_dev_run: false
  max_epochs: 2
  min_epochs: null
  max_steps: -1
  min_steps: null
  max_time: null
  limit_train_batches: null
  limit_val_batches: null
  limit_test_batches: null
  limit_predict_batches: null
  overfit_batches: 0.0
  val_check_interval: null
  check_val_every_n_epoch: 1
  num_sanity_val_steps: 0
  log_every_n_steps: 10
  enable_checkpointing: null
  enable_progress_bar: false
  enable_model_summary: false
  accumulate_grad_batches: 1
  gradient_clip_val: 1.0
  gradient_clip_algorithm: null
  deterministic: null
  benchmark: null
  inference_mode: true
  use_distributed_sampler: false
  profiler: null
  detect_anomaly: false
  barebones: false
  plugins: null
  sync_batchnorm: false
  reload_dataloaders_every_n_epochs: 0
  default_root_dir: null
  enable_autolog_hparams: true
  model_registry: null
model:
  class_path: emoflip.erc.partnered.PartneredErc
  init_args:
    partner:
      encoder: encoder
      hidden: 8
    partner_share: 0.33
    hidden: 8
    before: 6
    after: 3
    dropout: 0.1
    rebalance: 0.25
    ngrams: false
    script: true
    encoder: encoder
    encoder_lr: 3.0e-05
    embedding_lr: 0.0
    top_layers: 16
    window: 256
    emphasis: false
    warm_start: null
    lr: 0.0003
    weight_decay: 0.01
    optimizer: adamw
    schedule: linear
    calibrate: true
data:
  class_path: datamodules.mixture.Mixture
  init_args:
    corpora:
    - class_path: datamodules.ediref.MasacErc
      init_args:
        chunk: 24
        train: erc.json
        val: null
        test: null
        predict: null
        labels: null
        batch_size: 32
        share: 1.0
        joins: 0
    extra: null
    batch_size: 56
task: erc_masac
name: best
weights: null
runs: fitted
results: results
wandb: disabled
output: null
ckpt_path: null
weights_only: null
