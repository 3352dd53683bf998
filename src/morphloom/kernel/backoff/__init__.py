"""A word's simpler forms, and the nearest of them that a vocabulary has. docs/backoff.md describes the method."""
