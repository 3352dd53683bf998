"""Finds the best analyses of one word."""
