# The same checkpoint before quantising, which `make model` exports beside the shipped bundle.
name: bundled_float
model:
  init_args:
    bundle: runs/joint/float
