"""One file for each finite-state toolchain."""
