"""Turns a name or a path into a loaded object. The only place that decides to build."""
