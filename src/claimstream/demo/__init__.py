"""Sample posts and evidence about Wrenhaven, a town that does not exist."""

from pathlib import Path

DOCUMENTS = Path(__file__).with_name("documents")
EVIDENCE = Path(__file__).with_name("evidence.jsonl")
POSTS = Path(__file__).with_name("posts.jsonl")
