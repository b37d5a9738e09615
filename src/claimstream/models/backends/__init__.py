"""What runs a model: torch as it is, or ONNX Runtime and CTranslate2 after conversion."""
