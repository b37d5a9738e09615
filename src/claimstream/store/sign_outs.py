"""Sign-ins that were ended before their time. Every server on the database refuses their cookies."""

from datetime import timedelta

from sqlalchemy import exists, select

from claimstream.schemas.values import digest
from claimstream.store.database import Database, retried
from claimstream.store.tables import sign_outs


@retried
def sign_out(database: Database, cookie: str, lifetime: timedelta) -> None:
    with database.write() as transaction:
        transaction.insert_missing(
            sign_outs, [{"key": digest(cookie), "ends_at": transaction.now + lifetime}]
        )


def is_signed_out(database: Database, cookie: str) -> bool:
    with database.read() as transaction:
        return bool(transaction.scalar(select(exists().where(sign_outs.c.key == digest(cookie)))))
