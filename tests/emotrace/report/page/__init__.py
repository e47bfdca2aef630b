"""A package, so that its browsers close before other tests run."""
