"""The dashboard, the HTTP API and webhook alerts. Nothing here loads a model."""
