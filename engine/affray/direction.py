"""Keeps anyone's words from changing the order in which the rest of a line is shown."""

import re

# Overrides, embeddings and isolates of writing direction.
_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
# From one such letter to the last that no Latin letter comes before.
_RUN = re.compile(f"[{_RIGHT_TO_LEFT}](?:[^A-Za-z\n]*[{_RIGHT_TO_LEFT}])?")
_LEFT_TO_RIGHT_MARK = "\u200e"


def left_to_right(text: str) -> str:
    """Without the marks, the figures after a Hebrew name would be drawn in its direction: 11 <- 14."""
    return _RUN.sub(f"{_LEFT_TO_RIGHT_MARK}\\g<0>{_LEFT_TO_RIGHT_MARK}", _CONTROLS.sub("", text))
