"""A learner's game as one web page."""
