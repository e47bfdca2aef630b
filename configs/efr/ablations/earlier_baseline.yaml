# Section 4.3.1: the emotion GRU, with no speaker or emotion in the embeddings and no zone.
name: earlier_baseline
model:
  init_args:
    top_speakers: 0
    emotion_aware: false
    zone_mask: false
