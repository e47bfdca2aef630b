"""Emotions in conversation, and the turns that make them flip."""
