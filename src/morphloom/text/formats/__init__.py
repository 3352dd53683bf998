"""The output formats of `segment`."""
