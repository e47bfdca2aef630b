"""Running a bundle: tokens, encoding, spans, context and flips."""
