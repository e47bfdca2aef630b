task: erc_masac
data:
  class_path: datamodules.ediref.MasacErc
