"""Which of a network's parameters learn, and how they are saved."""

import re
from functools import partial
from typing import Any

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners import lora
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers.activations import NewGELUActivation

from claimstream.errors import UsageError
from claimstream.models.networks import DOWN, UP
from claimstream.models.weights import MANIFEST_FILE, Weights
from claimstream.training.recipe import Recipe

_DEPTH = re.compile(r"\.(?:layers?|block)\.(\d+)\.")
_HEADS = ("head.", "model.classifier.")


def make_trainable(network: nn.Module, recipe: Recipe) -> None:
    if recipe.method == "lora":
        layers = [
            name
            for name, module in network.named_modules()
            if isinstance(module, nn.Linear)
            and (depth := _DEPTH.search(name))
            and int(depth[1]) >= recipe.frozen_layers
        ]
        if not layers:
            raise UsageError(
                f"{recipe.base} has no layer to adapt above its {recipe.frozen_layers} frozen_layers. "
                'Lower that, or set method to "head" or "full".'
            )
        # With alpha equal to the rank, an adapter is exactly the product of its two matrices.
        config = LoraConfig(r=recipe.lora_rank, lora_alpha=recipe.lora_rank, target_modules=layers)
        inject_adapter_in_model(config, network)
    for name, parameter in network.named_parameters():
        parameter.requires_grad = recipe.method == "full" or ".lora_" in name or name.startswith(_HEADS)


def use_lean_layers(network: nn.Module) -> None:
    """The same outputs in fewer passes over the activations, which take 40% of a small model's CPU time."""
    for module in list(network.modules()):
        if isinstance(module, lora.Linear):
            module.forward = partial(_adapted, module)
        for name, child in module.named_children():
            if isinstance(child, NewGELUActivation):
                setattr(module, name, nn.GELU("tanh"))


def _adapted(layer: Any, inputs: Tensor) -> Tensor:
    rows = inputs.flatten(end_dim=-2).to(layer.base_layer.weight.dtype)
    down, up = layer.lora_A.default.weight, layer.lora_B.default.weight
    return torch.addmm(layer.base_layer(rows), rows @ down.T, up.T).view(*inputs.shape[:-1], -1)


def learnt(network: nn.Module) -> dict[str, Tensor]:
    """A copy of the parameters that learn."""
    return {
        name: tensor.detach().cpu().clone()
        for name, tensor in network.named_parameters()
        if tensor.requires_grad
    }


def for_serving(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    return {_serving_name(name): tensor.half() for name, tensor in tensors.items()}


@torch.no_grad()
def take_over(network: nn.Module, earlier: Weights) -> None:
    """Begin with what an earlier run learnt. Adapters that it did not have begin silent, as ever."""
    ours = {_serving_name(name): one for name, one in network.named_parameters() if one.requires_grad}
    theirs = load_file(earlier.trained) if earlier.trained else {}
    if not theirs or any(name not in ours or ours[name].shape != one.shape for name, one in theirs.items()):
        raise UsageError(
            f"Cannot start from {earlier.name}. It must be trained weights, and the recipe needs the base, "
            f"method and lora_rank of its {MANIFEST_FILE}, no fewer layers, and no more frozen_layers."
        )
    for name, tensor in theirs.items():
        ours[name].copy_(tensor)


def _serving_name(name: str) -> str:
    """The name that `build_network` merges by."""
    name = name.replace(".lora_A.default.weight", f".weight{DOWN}")
    return name.replace(".lora_B.default.weight", f".weight{UP}")
