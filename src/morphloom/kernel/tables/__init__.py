"""What is stored, and its readers: rules, vocabularies and OpenFst graphs."""
