import subprocess
import sys

RUN_A_MODEL = """
from claimstream.models.backends.converted import onnxruntime
from onnxruntime.datasets import get_example

onnxruntime.InferenceSession(get_example("sigmoid.onnx"))
"""


def test_the_runtime_keeps_no_device_id_or_usage_report(tmp_path):
    subprocess.run([sys.executable, "-c", RUN_A_MODEL], env={"HOME": str(tmp_path)}, check=True)
    assert list(tmp_path.iterdir()) == []
