"""Which of a network's parameters learn, and how they are saved."""

import re

from peft import LoraConfig, inject_adapter_in_model
from torch import Tensor, nn

from claimstream.models.networks import DOWN, UP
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
        # With alpha equal to the rank, an adapter is exactly the product of its two matrices.
        config = LoraConfig(r=recipe.lora_rank, lora_alpha=recipe.lora_rank, target_modules=layers)
        inject_adapter_in_model(config, network)
    for name, parameter in network.named_parameters():
        parameter.requires_grad = recipe.method == "full" or ".lora_" in name or name.startswith(_HEADS)


def learnt(network: nn.Module) -> dict[str, Tensor]:
    """A copy of the parameters that learn."""
    return {
        name: tensor.detach().cpu().clone()
        for name, tensor in network.named_parameters()
        if tensor.requires_grad
    }


def for_serving(tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    """In half precision, under the names that `build_network` merges by."""
    return {
        name.replace(".lora_A.default.weight", f".weight{DOWN}").replace(
            ".lora_B.default.weight", f".weight{UP}"
        ): (tensor.half())
        for name, tensor in tensors.items()
    }
