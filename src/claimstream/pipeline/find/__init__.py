"""Stage: decide whether a post makes claims, and write each as one sentence. Start at `finder.py`."""
