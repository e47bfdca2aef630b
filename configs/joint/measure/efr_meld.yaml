task: efr_meld
data:
  class_path: datamodules.ediref.MeldFr
