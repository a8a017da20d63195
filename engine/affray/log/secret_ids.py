"""Ids for a fight that was opened from a file, where they follow from each combatant's place."""

import re
import secrets

from affray.log.history import History


def with_secret_ids(history: History) -> History:
    """The same log, with a random id for each who joined hidden, lest it tell how many others there are."""
    hidden = {who.id for entry in history.entries() for who in entry.newcomers if who.sheet.hidden}
    fresh = {key.encode(): f"c{secrets.token_hex(5)}".encode() for key in hidden}
    if not fresh:
        return history
    return History(
        re.sub(rb"c[0-9a-f]{10}", lambda id: fresh.get(id[0], id[0]), line) for line in history.lines
    )
