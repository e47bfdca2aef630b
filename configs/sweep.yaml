# A wandb sweep over the paper's trigger transformer on MELD-FR: see docs/wandb.md.
# Trials only `fit`, so the test split takes no part in the search.
project: emotrace
program: cli.py
method: bayes
run_cap: 30
metric:
  name: val/score
  goal: maximize
parameters:
  model.init_args.lr: { distribution: log_uniform_values, min: 1.0e-4, max: 5.0e-3 }
  model.init_args.input_dropout: { distribution: uniform, min: 0.0, max: 0.5 }
  model.init_args.layers: { values: [1, 2, 4] }
  model.init_args.window: { values: [3, 5, 8] }
  data.init_args.batch_size: { values: [32, 64, 128] }
command:
  - ${env}
  - ${interpreter}
  - ${program}
  - fit
  - --config=configs/efr/transformer_meld.yaml
  - --name=sweep
  # A trial moves the last one's folder aside, so agents that run at once must not share one.
  - --runs=runs/sweep/${envvar:AGENT}
  - --wandb=online
  - ${args}
