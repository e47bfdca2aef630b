# Without memory hops: the conversation GRU reads the global states directly.
name: no_memory
model:
  init_args:
    hops: 0
