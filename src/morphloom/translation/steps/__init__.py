"""What the steps of a recipe do."""
