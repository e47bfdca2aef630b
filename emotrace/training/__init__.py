"""The torch parts that every model shares."""
