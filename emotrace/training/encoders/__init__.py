"""Hugging Face encoders, frozen or trained, and embeddings services."""
