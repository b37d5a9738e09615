"""What `make` decides before it installs anything."""

import subprocess

import pytest

from scripts import cpu_torch
from scripts.deployment import ROOT
from scripts.machine import find_obstacle


@pytest.fixture
def machine(monkeypatch):
    def become(system="Linux", processor="x86_64", version="2.28", python="3.11.0", library="glibc"):
        monkeypatch.setattr("platform.system", lambda: system)
        monkeypatch.setattr("platform.machine", lambda: processor)
        monkeypatch.setattr("platform.mac_ver", lambda: (version, (), processor))
        monkeypatch.setattr("platform.libc_ver", lambda: (library, version))
        monkeypatch.setattr("platform.python_version", lambda: python)

    return become


@pytest.mark.parametrize("traits", [(), ("Linux", "aarch64", "2.41", "3.14.2"), ("Darwin", "arm64", "14.0")])
def test_a_supported_machine_has_no_obstacle(machine, traits):
    machine(*traits)

    assert find_obstacle() is None


@pytest.mark.parametrize(
    ("traits", "words"),
    [
        (("Linux", "x86_64", "2.36", "3.15.0rc1"), "Python 3.11 to 3.14"),
        (("Darwin", "arm64", "15.1", "3.9.6"), "Python 3.11 to 3.14"),
        (("Darwin", "x86_64", "15.1"), "Intel"),
        (("Darwin", "arm64", "13.7"), "macOS 14"),
        (("Windows", "AMD64"), "WSL 2"),
        (("Linux", "x86_64", "2.17"), "glibc 2.28"),
        (("Linux", "x86_64", "", "3.12.1", ""), "glibc 2.28"),
        (("Linux", "armv7l"), "64-bit"),
    ],
)
def test_any_other_is_told_why(machine, traits, words):
    machine(*traits)

    assert words in find_obstacle()


def test_make_looks_at_the_machine_before_it_installs_anything():
    plan = subprocess.check_output(
        ["make", "-s", "--dry-run", "--always-make", "install"], cwd=ROOT, text=True
    )

    assert plan.index("scripts/machine.py") < plan.index("-m venv")
    assert plan.index("scripts/cpu_torch.py") < plan.index("--editable")


@pytest.fixture
def installers(machine, monkeypatch):
    """Gives the installers that were asked for torch, of which only those named have the CPU build."""

    def run(build, stocked, system="Linux", driver=False):
        def succeeds(installer, *arguments):
            if not arguments[-1].startswith("torch=="):
                return True
            asked.append(installer)
            return installer in stocked

        asked = []
        machine(system)
        monkeypatch.setattr(cpu_torch, "_succeeds", succeeds)
        monkeypatch.setattr(cpu_torch, "_has_nvidia_driver", lambda: driver)
        cpu_torch.main(build)
        return asked

    return run


def test_the_cpu_build_is_sought_only_where_cuda_would_be_wasted(installers):
    assert installers("auto", ["pip"]) == installers("cpu", ["pip"], driver=True) == ["pip"]
    assert installers("auto", ["uv"]) == ["pip", "uv"]
    assert (
        installers("auto", [], driver=True)
        == installers("cuda", [])
        == installers("auto", [], "Darwin")
        == []
    )


def test_without_a_cpu_build_the_large_download_is_announced_or_refused(installers, capsys):
    installers("auto", [])
    assert "3 GB" in capsys.readouterr().err

    with pytest.raises(SystemExit, match="CPU build"):
        installers("cpu", [])
