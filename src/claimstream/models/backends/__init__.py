"""What runs a model: torch as it is, or ONNX Runtime after conversion."""
