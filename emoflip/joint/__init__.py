"""The small model that ships: one encoder, with span, emotion and trigger heads."""
