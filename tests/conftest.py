import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, database=None
)
hypothesis_settings.load_profile("seeded")

# Each module of tests/fixtures holds the fixtures of one subject.
pytest_plugins = [
    f"tests.fixtures.{path.stem}" for path in sorted(Path(__file__).parent.glob("fixtures/*.py"))
]


@pytest.fixture(autouse=True, scope="session")
def _no_settings_from_the_shell(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("CLAIMSTREAM_")]:
            patch.delenv(name)
        patch.setenv("CLAIMSTREAM_HOME", str(tmp_path_factory.mktemp("home")))
        # The large model takes minutes to convert and a second to read. Tests that are about it turn it on.
        patch.setenv("CLAIMSTREAM_DECIDER", "false")
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets its own CLAIMSTREAM_HOME."""
    monkeypatch.setenv("CLAIMSTREAM_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared_data():
    """The public data sets, which are kept beside the checkout."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def claimstream():
    """Run the installed command: `claimstream("status", "--json", env={...}, exit_code=0)`."""

    def run(*arguments, env=None, stdin=None, exit_code=0, cwd=None):
        done = subprocess.run(
            [Path(sys.executable).with_name("claimstream"), *map(str, arguments)],
            env=os.environ | (env or {}),
            input=stdin,
            capture_output=True,
            text=True,
            cwd=cwd,
        )
        assert done.returncode == exit_code, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
