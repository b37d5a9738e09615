"""What dispatch, workers and the embedded runner agree on: the broker, and whose turn is next."""
