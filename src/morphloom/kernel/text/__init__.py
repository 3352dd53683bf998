"""Running text: chunks, the word cache and whole lines."""
