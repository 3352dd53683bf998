"""Reads grammar files and the tables that they name."""
