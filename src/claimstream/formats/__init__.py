"""Reading files and records, for posts and evidence alike."""
