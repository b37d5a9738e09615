import pytest

from claimstream import ClaimstreamError, Settings


def test_arguments_outrank_the_environment_which_outranks_the_file(tmp_path, monkeypatch):
    file = tmp_path / "settings.toml"
    file.write_text('profile = "accurate"\nThreads = 3\nbag-size = 2\n', encoding="utf-8-sig")
    monkeypatch.setenv("CLAIMSTREAM_CONFIG", str(file))
    monkeypatch.setenv("CLAIMSTREAM_THREADS", "5")
    settings = Settings(profile="reference")
    assert (settings.profile, settings.threads, settings.models.bag_size) == ("reference", 5, 2)


@pytest.mark.parametrize(
    ("variable", "value", "message"),
    [
        ("CLAIMSTREAM_PROFIL", "fast", "Did you mean CLAIMSTREAM_PROFILE"),
        ("CLAIMSTREAM_PROFILE", "fastest", "CLAIMSTREAM_PROFILE: .*'fast', 'accurate' or 'reference'"),
        ("CLAIMSTREAM_THREADS", "many", "CLAIMSTREAM_THREADS: .*integer"),
        ("CLAIMSTREAM_CONFIG", "absent.toml", "absent.toml"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, variable, value, message):
    monkeypatch.setenv(variable, value)
    with pytest.raises(ClaimstreamError, match=message):
        Settings()


def test_a_misspelt_key_in_the_file_is_named(tmp_path, monkeypatch):
    (tmp_path / "claimstream.toml").write_text("treads = 2")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ClaimstreamError, match=r"treads in claimstream.toml .* Did you mean threads"):
        Settings()
