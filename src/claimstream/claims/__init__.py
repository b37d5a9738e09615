"""Check each claim once: finding claims in posts, grouping them, and reusing what is known of them."""
