"""Text for a Markdown file."""

import re

from affray.direction import left_to_right

# What Markdown or HTML reads as markup anywhere in a line, with what GitHub's makes a link or a table of.
_MARKUP = re.compile(r"[\\`*_\[\]<&|~#$@]|:(?=//)|(?<=www)\.", re.IGNORECASE)
# What opens a block, and only at the start of a line.
_OPENER = re.compile(r"^(\d*)([-+>=]|(?<=\d)[.)])")
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def as_text(words: str) -> str:
    """Anyone's words, as one line that shows just as it was typed."""
    line = _UNPRINTABLE.sub(" ", left_to_right(words)).strip()
    return _OPENER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
