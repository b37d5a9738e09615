"""T5 as two graphs: one reads a prompt, and one takes a step in writing for several prompts."""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto

from claimstream.models.backends.graphs import Graph, Product
from claimstream.models.backends.t5 import ACTIVATIONS, HIDDEN, READER_FILE, STEP_FILE, WORDS_FILE


def save_t5(model: Any, product: Product, folder: Path) -> None:
    np.save(folder / WORDS_FILE, model.get_input_embeddings().weight.numpy(force=True))
    _save_reader(model, _T5Graph(model.config, product), folder / READER_FILE)
    _save_step(model, _T5Graph(model.config, product), folder / STEP_FILE)


def _save_reader(model: Any, graph: "_T5Graph", file: Path) -> None:
    """For each token, the graph gives the memory: a key and a value for each of the decoder's layers."""
    hidden, bias = graph.input("words"), graph.position_bias(model.encoder)
    for own, feed in (block.layer for block in model.encoder.block):
        [read] = graph.attend(*graph.split(3, graph.queries_keys_and_values(hidden, own)), bias)
        hidden = graph.node("Add", hidden, graph.linear(read, own.SelfAttention.o))
        hidden = graph.feed_forward(hidden, feed)
    attentions = [block.layer[1].EncDecAttention for block in model.decoder.block]
    layers = [layer for attention in attentions for layer in (attention.k, attention.v)]
    memory = graph.linear(hidden, *layers, norm=model.encoder.final_layer_norm)
    shape = [-1, len(layers), model.config.num_heads, model.config.d_kv]
    graph.save(file, [graph.node("Reshape", memory, shape)])


def _save_step(model: Any, graph: "_T5Graph", file: Path) -> None:
    """The graph gives log probabilities for what follows each token, and then the longer past.

    Products take all the prompts' tokens as one list. Attention takes a row of slots for each prompt.
    """
    hidden, padding, bias = graph.input("words"), graph.input("padding"), graph.position_bias(model.decoder)
    to_slots, to_list = (graph.input(name, TensorProto.INT64) for name in ("to_slots", "to_list"))

    def with_read(hidden: str, read: str, attention: Any) -> str:
        listed = graph.node("Gather", graph.node("Reshape", read, [-1, attention.inner_dim]), to_list)
        return graph.node("Add", hidden, graph.linear(listed, attention.o))

    longer_past = []
    for number, (own, cross, feed) in enumerate(block.layer for block in model.decoder.block):
        past = [graph.input(f"past {2 * number + half}") for half in (0, 1)]
        slots = graph.node("Gather", graph.queries_keys_and_values(hidden, own), to_slots)
        read, keys, values = graph.attend(*graph.split(3, slots), bias, *past)
        longer_past += [keys, values]
        hidden = with_read(hidden, read, own.SelfAttention)

        keys, values = (graph.input(f"memory {2 * number + half}") for half in (0, 1))
        queries = graph.linear(hidden, cross.EncDecAttention.q, norm=cross.layer_norm)
        [read] = graph.attend(graph.node("Gather", queries, to_slots), keys, values, padding)
        hidden = graph.feed_forward(with_read(hidden, read, cross.EncDecAttention), feed)
    scale = model.config.d_model**-0.5 if getattr(model.config, "scale_decoder_outputs", False) else 1
    logits = graph.linear(hidden, model.lm_head, norm=model.decoder.final_layer_norm, scale=scale)
    graph.save(file, [graph.node("LogSoftmax", logits), *longer_past])


class _T5Graph(Graph):
    def __init__(self, config: Any, product: Product) -> None:
        super().__init__()
        self._config, self._product = config, product

    def linear(self, rows: str, *layers: Any, norm: Any = None, scale: float = 1) -> str:
        """The layers' outputs, side by side."""
        weights = scale * np.concatenate([layer.weight.numpy(force=True) for layer in layers])
        if norm:
            # A norm's gains differ widely. Int8 loses least if the rows and the weights each take the root.
            gains = norm.weight.numpy(force=True)
            roots = np.sqrt(np.abs(gains))
            rows = self.node("SimplifiedLayerNormalization", rows, roots, epsilon=norm.variance_epsilon)
            weights *= np.sign(gains) * roots
        return self._product(self, rows, weights)

    def queries_keys_and_values(self, hidden: str, layer: Any) -> str:
        attention = layer.SelfAttention
        return self.linear(hidden, attention.q, attention.k, attention.v, norm=layer.layer_norm)

    def split(self, parts: int, rows: str) -> list[str]:
        return self.node_with_outputs(parts, "Split", rows, axis=-1)

    def attend(self, queries: str, keys: str, values: str, bias: str, *past: str) -> list[str]:
        """What was read and, if there is a past, that past with these keys and values added."""
        inputs, heads = (queries, keys, values, "", "", bias, *past), self._config.num_heads
        return self.node_with_outputs(
            1 + len(past), "MultiHeadAttention", *inputs, num_heads=heads, scale=1.0
        )

    def feed_forward(self, hidden: str, layer: Any) -> str:
        dense, activation = layer.DenseReluDense, ACTIVATIONS[self._config.dense_act_fn]
        if self._config.is_gated_act:
            gate, inner = self.split(2, self.linear(hidden, dense.wi_0, dense.wi_1, norm=layer.layer_norm))
            inner = self.node("Mul", self.node(activation, gate), inner)
        else:
            inner = self.node(activation, self.linear(hidden, dense.wi, norm=layer.layer_norm))
        return self.node("Add", hidden, self.linear(inner, dense.wo))

    def position_bias(self, stack: Any) -> str:
        """From how far each key lies after each query. The decoder sees no key that lies after."""
        attention = stack.block[0].layer[0].SelfAttention
        farthest = attention.relative_attention_max_distance
        table = attention.compute_bias(farthest + 1, 2 * farthest + 1)[0, :, farthest].numpy(force=True).T
        if attention.is_decoder:
            table[farthest + 1 :] = HIDDEN
        distances = self.node("Clip", self.input("distances", TensorProto.INT64), -farthest, farthest)
        bias = self.node("Gather", table, self.node("Add", distances, farthest))
        return self.node("Transpose", bias, perm=[0, 3, 1, 2])
