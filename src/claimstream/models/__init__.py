"""The neural models: one file per stage, over back ends that run them."""
