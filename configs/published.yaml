# The papers' own test scores, under the names of our runs. A suffix is the number of segments.
segmentation:
  # The paper's trained rows all encode gold segments separately, as our oracle does.
  bilstm: &bilstm
    { iou: 0.9230, precision: 0.9440, recall: 0.9447, emotion_accuracy: 0.5021,
      precision_1: 0.9553, precision_2: 0.9506, precision_3+: 0.9144,
      recall_1: 1.0, recall_2: 0.939, recall_3+: 0.9175,
      iou_1: 0.9894, iou_2: 0.9176, iou_3+: 0.8861,
      emotion_accuracy_1: 0.5362, emotion_accuracy_2: 0.5067, emotion_accuracy_3+: 0.4605 }
  oracle: *bilstm
  lstm_2: { iou: 0.9051, precision: 0.8201, recall: 0.9447, emotion_accuracy: 0.5084 }
  bilstm_2: { iou: 0.9153, precision: 0.9058, recall: 0.9426, emotion_accuracy: 0.5133 }
  lstm_4: { iou: 0.8943, precision: 0.8124, recall: 0.9342, emotion_accuracy: 0.4958 }
  softmax:
    { iou: 0.6907, precision: 0.2510, recall: 0.6912, emotion_accuracy: 0.4209,
      precision_1: 0.1913, precision_2: 0.2589, precision_3+: 0.2902,
      recall_1: 0.6511, recall_2: 0.6907, recall_3+: 0.7251,
      iou_1: 0.6593, iou_2: 0.6919, iou_3+: 0.7125,
      emotion_accuracy_1: 0.4043, emotion_accuracy_2: 0.4246, emotion_accuracy_3+: 0.4227 }
  mlp:
    { iou: 0.7238, precision: 0.2994, recall: 0.7346, emotion_accuracy: 0.4223,
      precision_1: 0.2496, precision_2: 0.3116, precision_3+: 0.3117,
      recall_1: 0.7362, recall_2: 0.7373, recall_3+: 0.7251,
      iou_1: 0.7221, iou_2: 0.7250, iou_3+: 0.7217,
      emotion_accuracy_1: 0.4553, emotion_accuracy_2: 0.4290, emotion_accuracy_3+: 0.3746 }
  ngram_1:
    { iou: 0.4669, precision: 0.8991, recall: 0.4930, emotion_accuracy: 0.1197,
      precision_1: 1.0, precision_2: 1.0, precision_3+: 0.1856,
      recall_1: 1.0, recall_2: 0.5, recall_3+: 0.0619,
      iou_1: 1.0, iou_2: 0.3773, iou_3+: 0.3141,
      emotion_accuracy_1: 0.2936, emotion_accuracy_2: 0.1109, emotion_accuracy_3+: 0.0069 }
  ngram_2:
    { iou: 0.7872, precision: 0.8416, recall: 0.9230, emotion_accuracy: 0.2556,
      precision_1: 0.5, precision_2: 0.9911, precision_3+: 0.9742,
      recall_1: 1.0, recall_2: 0.9911, recall_3+: 0.6495,
      iou_1: 0.5925, iou_2: 0.9114, iou_3+: 0.5595,
      emotion_accuracy_1: 0.2723, emotion_accuracy_2: 0.2661, emotion_accuracy_3+: 0.2096 }
  ngram_3:
    { iou: 0.7272, precision: 0.5304, recall: 0.8725, emotion_accuracy: 0.2465,
      precision_1: 0.1106, precision_2: 0.66, precision_3+: 0.945,
      recall_1: 0.3319, recall_2: 0.99, recall_3+: 0.945,
      iou_1: 0.4658, iou_2: 0.7562, iou_3+: 0.8485,
      emotion_accuracy_1: 0.0936, emotion_accuracy_2: 0.2772, emotion_accuracy_3+: 0.2749 }
erc_masac:
  memory: { weighted_f1: 0.4480 }
  neutral: { weighted_f1: 0.2436 }
efr_masac:
  transformer: { f1: 0.5635, masked: 1 }
  no_zone_mask: { f1: 0.5629 }
  rule: { f1: 0.7915 }
  skew: { all: [92233, 6544], window: [17539, 6425], window_and_zone: [11535, 5839] }
efr_meld:
  transformer: { f1: 0.5978, masked: 78 }
  no_zone_mask: { f1: 0.5868 }
  earlier_baseline: { f1: 0.539 }
  skew: { all: [29416, 5575], window: [13483, 5177], window_and_zone: [7834, 4542] }
