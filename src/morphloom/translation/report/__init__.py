"""The figures of a prepared corpus, and how they are shown."""
