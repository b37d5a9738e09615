"""The one order in which writers take their locks, so that none deadlock on Postgres.

1. `INTAKE_LOCK`, to add or remove posts. Otherwise a post and its delete could commit unseen by each other.
   Or the evidence's lock, to change the evidence.
2. `work_alongside` or `work_alone`, never both, before waiting for any post or claim.
3. `NARRATIVES_LOCK`, to join claims into narratives.
4. Posts by number, claims by id, then jobs by subject. A writer that works alone may take them in any order.
5. Counters, which `Transaction.flush` writes last.
"""

from claimstream.store.transaction import Transaction

INTAKE_LOCK = "intake"
NARRATIVES_LOCK = "narratives"
_ROWS_LOCK = "posts and claims"


def work_alongside(transaction: Transaction) -> None:
    """For leases, results and rulings, which know their rows from the start. Any number run at once."""
    transaction.hold(_ROWS_LOCK, shared=True)


def work_alone(transaction: Transaction) -> None:
    """For edits, erasures, merges and splits, which find more rows to change as they go."""
    transaction.hold(_ROWS_LOCK)
