"""Programs for those who work on Affray."""
