# Measures a bundle through the Analyzer. The overlays in measure/ choose another corpus.
task: segmentation
name: bundled
model:
  class_path: emoflip.joint.bundled.Bundled
data:
  class_path: datamodules.segmentation.Segmentation
