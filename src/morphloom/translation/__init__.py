"""Prepares a parallel corpus for a translation system."""
