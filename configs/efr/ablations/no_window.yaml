# Reads every turn of a record, not only the last five.
name: no_window
model:
  init_args:
    window: null
