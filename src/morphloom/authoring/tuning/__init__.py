"""Fits a pack's numbers to gold files."""
