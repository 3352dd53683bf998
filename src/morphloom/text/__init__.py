"""Streams of text, in blocks and on several threads."""
