"""Reads one FST from any toolchain into OpenFst's binary form. Needs neither the kernel nor pynini."""
