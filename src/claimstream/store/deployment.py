"""What every process on one database must agree on."""

from sqlalchemy import select

from claimstream.errors import UsageError
from claimstream.store.database import Database, retried
from claimstream.store.heartbeats import ALIVE_SECONDS, read_heartbeats
from claimstream.store.tables import deployment
from claimstream.store.transaction import Transaction

PROFILE = "profile"
EMBEDDER = "embedder"
_VARIABLES = {PROFILE: "CLAIMSTREAM_PROFILE", EMBEDDER: "CLAIMSTREAM_EMBEDDING_MODEL"}
_SWITCHES = {PROFILE: "claimstream migrate --switch-profile", EMBEDDER: "claimstream evidence reindex"}


def read_deployment(transaction: Transaction) -> dict[str, str]:
    return {row.name: row.value for row in transaction.execute(select(deployment))}


def write_deployment(transaction: Transaction, name: str, value: str) -> None:
    insert = transaction.insert(deployment).values(name=name, value=value)
    transaction.execute(
        insert.on_conflict_do_update(index_elements=[deployment.c.name], set_={"value": value})
    )


def require_deployment(database: Database) -> None:
    """The first process to check posts records its profile and embedder. One that differs is refused."""
    ours = {PROFILE: database.settings.profile, EMBEDDER: database.settings.embedder_name}
    recorded = _settle(database, ours)
    if faults := [
        f"This database uses the {name} {recorded[name]}, and this process {value}. "
        f"Set {_VARIABLES[name]}={recorded[name]}, or stop the workers and switch over "
        f"by running `{_SWITCHES[name]}` with the new settings."
        for name, value in ours.items()
        if recorded[name] != value
    ]:
        raise UsageError(" ".join(faults))


@retried
def switch_profile(database: Database) -> None:
    """Record this process's profile. A worker left running would keep writing the old one's verdicts."""
    if running := [worker.name for worker in read_heartbeats(database, "worker") if worker.alive]:
        raise UsageError(
            f"Stop the workers before you switch the profile (running: {', '.join(running)}). "
            f"One that was killed stays listed for {ALIVE_SECONDS} seconds."
        )
    with database.write() as transaction:
        write_deployment(transaction, PROFILE, database.settings.profile)


@retried
def _settle(database: Database, offered: dict[str, str]) -> dict[str, str]:
    """Record the values that are not recorded yet, and return what stands."""
    with database.read() as transaction:
        recorded = read_deployment(transaction)
    if offered.keys() <= recorded.keys():
        return recorded
    with database.write() as transaction:
        transaction.insert_missing(deployment, [{"name": name, "value": offered[name]} for name in offered])
        return read_deployment(transaction)
