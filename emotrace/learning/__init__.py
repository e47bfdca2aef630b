"""Checking a bundle against a user's labels, and teaching it them, without torch."""
