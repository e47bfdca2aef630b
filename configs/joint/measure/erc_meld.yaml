task: erc_meld
data:
  class_path: datamodules.meld.Meld
