"""What happens around training: calibration, results, predictions and wandb."""
