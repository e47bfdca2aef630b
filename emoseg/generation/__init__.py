"""Building a segmentation corpus with an LLM (Levin et al., 2024, sections 4 and 5.1)."""
