"""Emotion segmentation: which stretch of a sentence carries which emotion."""
