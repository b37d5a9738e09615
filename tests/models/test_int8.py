"""A linear layer, exported in int8 and run by ONNX Runtime, held to itself in fp32."""

import numpy as np
import pytest
import torch
from torch import nn

from claimstream.models.backends.converted import open_session
from claimstream.models.backends.int8 import in_int8, recording_ranges

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")  # of torch's tracing exporter


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def exported(network, samples, file):
    with recording_ranges(network) as ranges:
        network(samples)
    with in_int8(ranges, most_weight=63):
        axes = {"rows": {0: "texts", 1: "length"}}
        torch.onnx.export(
            network, (samples,), file, input_names=["rows"], dynamic_axes=axes, opset_version=17, dynamo=False
        )
    session = open_session(file)
    return lambda rows: session.run(None, {"rows": rows.numpy()})[0]


@pytest.mark.parametrize("outputs", [16, 256], ids=["narrowing", "widening"])
@pytest.mark.parametrize("outlier", [1, 100])
@torch.no_grad()
def test_one_huge_input_does_not_drown_the_others(outputs, outlier, tmp_path):
    network, sizes = nn.Sequential(nn.Linear(64, outputs)), torch.tensor([outlier, *[1] * 63])
    network[0].weight.div_(sizes)
    run = exported(network, torch.randn(4, 100, 64) * sizes, tmp_path / "layer.onnx")

    rows = torch.randn(3, 7, 64) * sizes
    expected = network(rows).numpy()
    assert 0 < np.linalg.norm(run(rows) - expected) < 0.12 * np.linalg.norm(expected)


@torch.no_grad()
def test_a_text_is_read_the_same_beside_one_that_is_out_of_range(tmp_path):
    run = exported(nn.Sequential(nn.Linear(64, 64)), torch.randn(4, 100, 64), tmp_path / "layer.onnx")
    text = torch.randn(1, 7, 64)
    np.testing.assert_array_equal(run(torch.cat([text, 50 * text]))[:1], run(text))


@torch.no_grad()
def test_a_model_that_looks_at_its_layer_s_weights_is_exported_without_them(tmp_path):
    class LikeT5(nn.Sequential):
        def forward(self, rows):
            return self[0](rows.to(self[0].weight.dtype))

    network, file = LikeT5(nn.Linear(256, 256)), tmp_path / "layer.onnx"
    rows = torch.randn(2, 50, 256)
    np.testing.assert_allclose(exported(network, rows, file)(rows), network(rows), atol=0.05)
    assert file.stat().st_size < network[0].weight.nbytes / 3


def test_heads_stay_in_fp32():
    body, pooled, scoring = nn.Linear(8, 8), nn.Linear(8, 4), nn.Linear(8, 1)
    with recording_ranges(nn.ModuleList([body, pooled, scoring])) as ranges:
        hidden = body(torch.randn(2, 5, 8))
        pooled(hidden.mean(1)), scoring(hidden)
    assert list(ranges) == [body]
