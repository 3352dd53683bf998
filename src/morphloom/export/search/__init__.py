"""Word lists for search engines."""
