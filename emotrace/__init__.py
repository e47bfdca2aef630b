"""Emotion spans, emotion flips and their triggers."""
