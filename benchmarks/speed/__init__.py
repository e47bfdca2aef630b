"""`make bench`: the speed and memory of each feature, and of two peers on the same turns."""
