"""The lists of words, and the figure, by which rules tell analysis what their events and conditions mean."""

ATTACKS = "attack event"
HITS = "hit event"
FATAL = "fatal condition"
ABSENT = "absent condition"
DAMAGE = "damage"
