"""Results as files. Every export is a stream of bytes, so its size does not bound it."""
