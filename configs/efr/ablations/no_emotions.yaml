# Without emotion-aware embeddings. The emotion GRU stays.
name: no_emotions
model:
  init_args:
    emotion_aware: false
