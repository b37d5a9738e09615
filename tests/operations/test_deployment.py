import json

from scripts.deployment import Deployment

SHOW = "import json, os; print(json.dumps({k: v for k, v in os.environ.items() if 'CLAIMSTREAM' in k}))"


def test_of_the_shells_settings_a_process_gets_only_those_about_the_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAIMSTREAM_DECIDER", "false")
    monkeypatch.setenv("CLAIMSTREAM_PROFILE", "accurate")
    with Deployment(tmp_path) as deployment:
        (process := deployment.start("show", program=("-c", SHOW))).wait()
        variables = json.loads(deployment.log(process))

    assert (variables["CLAIMSTREAM_DECIDER"], "CLAIMSTREAM_PROFILE" in variables) == ("false", False)
