# Without the speaker one-hots.
name: no_speakers
model:
  init_args:
    top_speakers: 0
