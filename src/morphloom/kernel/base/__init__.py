"""Memory, number types and what depends on the C compiler."""
