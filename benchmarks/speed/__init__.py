"""`make bench`: how long each feature takes as its input grows, and how a peer compares."""
