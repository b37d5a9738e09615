"""Training for each stage. Serving never imports this."""
