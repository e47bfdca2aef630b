"""Emotion-flip reasoning: which turns made a speaker's emotion change."""
