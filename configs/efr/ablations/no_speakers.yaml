# Without speaker-aware embeddings.
name: no_speakers
model:
  init_args:
    top_speakers: 0
