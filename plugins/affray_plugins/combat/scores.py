"""The characteristics on a dossier."""

from collections.abc import Iterator

from affray.api import Combatant, Fight, Scores, Widget, panel
from affray_plugins.combat.characteristics import scores_of
from affray_plugins.combat.health import game_of


@panel
def characteristics(fight: Fight, who: Combatant) -> Iterator[Widget]:
    edition = game_of(fight, who).edition
    now, whole = scores_of(who, edition), scores_of(who, edition, shifted=False)
    yield Scores(
        "Characteristics",
        [(name, score if score == whole[name] else f"{score}/{whole[name]}") for name, score in now.items()],
    )
