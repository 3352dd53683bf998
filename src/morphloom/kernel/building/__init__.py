"""Writes the tables."""
