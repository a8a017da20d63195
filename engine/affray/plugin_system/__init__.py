"""Choosing the rules of a fight, and putting them together so that their hooks can be called."""
