"""`python -m claimstream.store.migrations "Add a column."` writes the revision that the tables now need."""

import sys

from alembic import command
from sqlalchemy import create_engine

from claimstream.store.migrations import alembic_config, revisions

with create_engine("sqlite://").begin() as connection:
    config = alembic_config(connection)
    command.upgrade(config, "head")
    command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{len(revisions()) + 1:04}")
