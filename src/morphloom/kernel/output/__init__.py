"""What is written for one word."""
