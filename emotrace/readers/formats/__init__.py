"""One module, or one description, for each format."""
