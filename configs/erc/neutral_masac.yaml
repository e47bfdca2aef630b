# Table 5: every turn is neutral.
task: erc_masac
name: neutral
model:
  class_path: emoflip.erc.baselines.AlwaysNeutral
data:
  class_path: datamodules.ediref.MasacErc
