"""What a word is, how it folds, and how it gets its letter case back."""
