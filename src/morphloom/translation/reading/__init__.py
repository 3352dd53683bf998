"""Reads and filters sentence pairs."""
