# The turn before the flip is the trigger.
task: efr_masac
name: rule
model:
  class_path: emoflip.efr.baselines.PreviousTurnRule
data:
  class_path: datamodules.ediref.MasacEfr
