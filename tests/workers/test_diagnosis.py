from claimstream.schemas.events import Lane
from claimstream.settings import Settings
from claimstream.store.database import Database, open_database, schema_revision
from claimstream.store.deployment import require_deployment
from claimstream.store.heartbeats import beat
from claimstream.store.ledger.ledger import Ledger
from claimstream.workers.diagnosis import diagnose
from scripts.servers import free_port
from tests.store.scenes import arrival


def faults(**settings):
    findings = diagnose(Settings(**settings), load_models=False)
    return {finding.subject: finding.detail for finding in findings if finding.health == "fault"}


def test_a_new_installation_is_healthy_and_stays_untouched(claimstream, home):
    report = claimstream("doctor").stdout

    assert "Every model of the fast profile loads and runs" in report
    assert not home.exists()


def test_an_empty_postgres_database_is_left_empty(postgres_url):
    assert faults(database_url=postgres_url) == {}
    with Database(Settings(database_url=postgres_url)) as database:
        assert schema_revision(database) is None


def test_every_fault_is_reported_at_once_and_without_passwords(claimstream, tmp_path):
    (tmp_path / "file").touch()
    environment = {
        "CLAIMSTREAM_HOME": str(tmp_path / "file" / "home"),
        "CLAIMSTREAM_DATABASE_URL": f"postgresql://ann:hunter2@127.0.0.1:{free_port()}/posts",
        "CLAIMSTREAM_REDIS_URL": f"redis://:hunter2@127.0.0.1:{free_port()}",
        "CLAIMSTREAM_DEVICE": "cuda:99",
    }

    report = claimstream("doctor", "--no-models", env=environment, exit_code=1).stdout

    subjects = [line.split()[1] for line in report.splitlines() if line.startswith("fault")]
    assert subjects == ["home", "database", "redis", "device"]
    assert "hunter2" not in report


def test_pending_posts_with_nobody_to_dispatch_them_are_a_fault(redis_url):
    with open_database(Settings()) as database:
        beat(database, "worker", "cpu-1")
        assert faults(redis_url=redis_url) == {}
        Ledger(database).accept([arrival("1")], Lane.LIVE)

    assert list(faults(redis_url=redis_url)) == ["dispatch"]


def test_another_profile_than_the_database_s_is_a_fault():
    with open_database(Settings()) as database:
        require_deployment(database)

    assert "profile fast, and this process accurate" in faults(profile="accurate")["database"]
