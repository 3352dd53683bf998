"""Finds faults in a pack's rules before they lose analyses."""
