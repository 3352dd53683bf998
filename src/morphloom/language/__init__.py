"""What one loaded archive does. It is handed an Archive, and knows no folder and no cache."""
