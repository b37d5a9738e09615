"""Generated training examples, from model-written templates and labelled by construction."""
