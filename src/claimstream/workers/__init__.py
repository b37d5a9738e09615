"""Runs the `Checker` on the ledger's posts: in a Celery worker, or embedded beside another command."""
