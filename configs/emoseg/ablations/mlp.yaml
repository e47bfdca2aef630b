# Table 1: the MLP of Appendix A on each token.
name: mlp
model:
  init_args:
    network: mlp
