"""Turns syntax trees into a graph of FST operations."""
