"""The lists of words that Affray itself reads. A rule may also start lists of its own, for its keys."""

from collections.abc import Sequence

from affray.names import nearest

# For odds and simulations: types of event, conditions, and what tactics leave out.
ATTACKS = "attack event"
HITS = "hit event"
# Figures that odds add up for the target, besides the damage.
CHARTED = "charted figure"
FATAL = "fatal condition"
ABSENT = "absent condition"
DEAD = "dead condition"
NOT_SIMULATED = "not simulated"
# What a simulation adds up for each combatant.
TALLIED = "tallied figure"
# For the story: conditions that one has, as in "has a fever".
NOUNS = "noun condition"
# For written rules: the scale of a base game's figures.
EDITION = "edition"
# For the page.
_SHOWN = ("initials", "unfolded rule")
_READ = (ATTACKS, HITS, CHARTED, FATAL, ABSENT, DEAD, NOT_SIMULATED, TALLIED, NOUNS, EDITION, *_SHOWN)


def check_words(name: str, words: Sequence[str]) -> None:
    """A slip in the name of a list would otherwise start another, which nothing reads."""
    if isinstance(words, str):
        raise TypeError(f"`words` must hold lists, as in words={{{name!r}: [{words!r}]}}")
    if name not in _READ and (meant := nearest(name, _READ, likeness=0.9)):
        raise TypeError(f"nothing reads the words {name!r}; did you mean {meant!r}?")
