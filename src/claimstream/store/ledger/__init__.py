"""Posts and their states: accepting, leasing, finishing and erasing them."""
