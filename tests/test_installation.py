"""The package as users install it, away from the checkout."""

import subprocess
import sys
import sysconfig

import httpx
import pytest

from scripts.deployment import ROOT
from scripts.servers import free_port


def test_help_imports_nothing_heavy():
    heavy = {"torch", "transformers", "faiss", "sqlalchemy", "celery", "fastapi", "numpy", "nltk"}
    program = f"import sys, claimstream.cli.app; print(*{heavy} & set(sys.modules), end='')"
    assert (
        subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
        == ""
    )


@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.long)])
def test_the_demo_and_the_dashboard_run_from_an_installed_package(source, tmp_path):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
        package = next(tmp_path.glob("*.whl"))
    # The dependencies are borrowed. Python reads no .pth files there, so the checkout is out of reach.
    run(sys.executable, "-m", "venv", "--without-pip", "env")
    python = tmp_path / "env" / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", package)
    [packages] = tmp_path.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))

    assert run(python, "-c", "import claimstream; print(claimstream.__file__)").startswith(str(packages))
    assert "supported" in run(python.with_name("claimstream"), "demo")

    port = free_port()
    command = [python.with_name("claimstream"), "serve", "--port", str(port)]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("The dashboard is at" in line for line in server.stderr)
            for path in ("/", "/static/base.css"):
                assert httpx.get(f"http://127.0.0.1:{port}{path}", timeout=60).is_success
        finally:
            server.terminate()
