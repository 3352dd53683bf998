"""Tools for whoever writes a pack."""
