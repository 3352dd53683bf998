"""Runs the operations in worker processes, and stores their results."""
