import subprocess
import sys
from pathlib import Path

import pytest

from claimstream.web.api.description import schema_files
from tests.narratives.stories import tell_of_the_bridge
from tests.web.rumours import BRIDGE, WATER, spread
from tests.web.serving import serving

SCHEMAS = Path(__file__).parents[2] / "schemas"


def test_the_exported_schemas_are_current():
    stale = [name for name, content in schema_files().items() if (SCHEMAS / name).read_text() != content]
    assert not stale, "Run `python -m claimstream.web.api.description schemas`."


@pytest.mark.parametrize(
    ("phases", "examples"), [("fuzzing", 5), pytest.param("coverage,fuzzing", 60, marks=pytest.mark.long)]
)
def test_generated_requests_meet_no_server_error(visit, postgres_url, tmp_path, phases, examples):
    """And the answers fit the schema. On Postgres, which refuses more values than SQLite does."""
    site = visit(database_url=postgres_url)
    bridge, _ = spread(site.ledger, BRIDGE, 3), spread(site.ledger, WATER)
    narrative = tell_of_the_bridge(site.ledger)
    # Nothing checks posts here, and an open stream never ends.
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"query.wait" = 0\n"query.follow" = "false"\n"path.claim_id" = "{bridge}"\n'
        f'"path.narrative_id" = "{narrative}"\n'
    )
    options = {
        "checks": "not_a_server_error,response_schema_conformance,status_code_conformance",
        "phases": f"examples,{phases}",
        "max-examples": examples,
        "seed": 1,
        "request-timeout": 60,
        "suppress-health-check": "all",
    }
    with serving(site.ledger.database) as address:
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{address}/openapi.json"]
        flags = [f"--{name}={value}" for name, value in options.items()]
        done = subprocess.run([*command, *flags], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
