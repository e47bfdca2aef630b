"""Emotion recognition in conversation: how the speaker feels at each turn."""
