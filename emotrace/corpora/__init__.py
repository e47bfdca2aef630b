"""Labelled records and their file formats. Nothing here needs torch."""
