"""Programs that measure the project, and present what was measured."""
