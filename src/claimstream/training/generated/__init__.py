"""Generated training examples. They are model-written, about invented places, and labelled by construction."""
