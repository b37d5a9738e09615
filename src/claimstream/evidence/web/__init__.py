"""Evidence from the web: pages, feeds, sitemaps and a search service."""
