"""Scores a language against gold files."""
