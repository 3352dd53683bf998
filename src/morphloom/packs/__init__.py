"""Turns a pack folder into the bytes of an archive. It knows no cache and no Language."""
