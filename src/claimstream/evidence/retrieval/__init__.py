"""Search by meaning and by words, over texts that are known only by whole-number keys."""
