"""The commands that every game has, written as a rule."""
