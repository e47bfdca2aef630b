"""A bundle against people's labels on corpora, or parts of them, that it never learnt from."""
