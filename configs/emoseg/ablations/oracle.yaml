# Reads the gold segments, as the paper's code does. It measures that leak, and cannot predict.
name: oracle
model:
  class_path: emoseg.segmenter.OracleSegmenter
