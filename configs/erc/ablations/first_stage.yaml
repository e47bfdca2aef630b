# Over best_masac.yaml. Fit configs/erc/first_stage_hinglish.yaml first.
name: best_first_stage
model:
  init_args:
    warm_start: runs/hinglish/first_stage/seed-0/best.ckpt
