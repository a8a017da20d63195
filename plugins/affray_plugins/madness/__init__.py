"""What comes of losing Sanity, and how much of it one can lose to a creature or ever regain."""

from collections.abc import Iterator
from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from affray.api import (
    PLAYERS_SIDE,
    TACTICS,
    AtMost,
    Battle,
    BattleBegan,
    Combatant,
    Event,
    Fight,
    Offer,
    Outfitted,
    Public,
    Revealed,
    Rows,
    Rule,
    Story,
    Term,
    Widget,
    loose,
    offers,
    panel,
    react,
    terms,
    unnumbered,
)
from affray_plugins.combat.api import (
    Character,
    Rested,
    Sanity,
    SanityGain,
    SanityLoss,
    SanityLost,
    parse_loss,
    roll_sanity,
    skills_of,
    unshaken,
)
from affray_plugins.madness import insanity, tactics

_MOST_SANITY = 99


class Mind(Struct, frozen=True, omit_defaults=True):
    # Sanity at the last rest or on joining, and all that has been lost since: in all, and to each creature.
    start: int | None = None
    lost: int = 0
    lost_to: dict[str, int] = {}
    # As a creature: the name that it and its copies joined under, and whether Sanity has been rolled for it.
    kind: str = ""
    faced: bool = False


class PassedOver(Event):
    type = "passed_over"
    who: Public[Combatant]

    def story(self) -> Story:
        return ["{who} sees nothing of it, and rolls no Sanity."]


RULE = Rule(
    name=insanity.MADNESS,
    summary="Idea rolls, bouts of madness, lasting insanity, and getting used to a creature.",
    needs=["d100 game"],
    standard=True,
    events=[PassedOver, insanity.IdeaRolled],
    words={"condition": [insanity.TEMPORARY, insanity.INDEFINITE.name, insanity.PERMANENT.name]},
    keys={TACTICS: tactics.Tactics},
    slot=Mind,
    parts=[tactics],
)


def _ceiling(fight: Fight, who: Combatant) -> int:
    return max(0, _MOST_SANITY - skills_of(fight, who).get("cthulhumythos", 0))


def _kind(fight: Fight, creature: Combatant) -> str:
    return f"{fight.slot(creature, Mind).kind} {loose(creature.read(Character).san_loss or '')}"


@react
def start_the_tally(fight: Fight, event: Outfitted) -> None:
    """A new `san` on the sheet starts it again."""
    who, mind, written = event.who, fight.slot(event.who, Mind), event.who.read(Character).san
    if event.before is None and written is None:
        fight.set_counter(who, "san", min(who.counters["san"], _ceiling(fight, who)))
    if mind.start is None or (event.before and event.before.keys.get("san") != written):
        kind = mind.kind or loose(unnumbered(who.name))
        fight.keep(who, replace(mind, start=who.counters["san"], lost=0, kind=kind))


@react
def start_again(fight: Fight, event: Rested) -> None:
    who = event.who
    fight.keep(who, replace(fight.slot(who, Mind), start=who.counters["san"], lost=0, lost_to={}))


@unshaken
def out_cold(fight: Fight, who: Combatant) -> bool | None:
    if insanity.can_see(fight, who):
        return None
    fight.emit(PassedOver(who))
    return True


@terms
def used_to_it(fight: Fight, quantity: SanityLoss) -> Iterator[Term]:
    if (of := quantity.of) and (loss := of.read(Character).san_loss):
        most = max(each.most for each in parse_loss(loss))
        yield AtMost(
            max(0, most - fight.slot(quantity.who, Mind).lost_to.get(_kind(fight, of), 0)), "seen before", of
        )


@terms
def up_to_the_maximum(fight: Fight, quantity: SanityGain) -> Iterator[Term]:
    who = quantity.who
    yield AtMost(max(0, _ceiling(fight, who) - who.counters["san"]), "maximum Sanity", who)


@react
def count_the_loss(fight: Fight, event: SanityLost) -> None:
    who, of = event.who, event.of
    if of and not fight.slot(of, Mind).faced:
        # One roll does for all of its kind that are in sight.
        for each in fight.combatants:
            if each is of or (_kind(fight, each) == _kind(fight, of) and not each.sheet.hidden):
                fight.keep(each, replace(fight.slot(each, Mind), faced=True))
    if not event.amount:
        return
    mind = fight.slot(who, Mind)
    lost_to = dict(mind.lost_to)
    if of:
        kind = _kind(fight, of)
        lost_to[kind] = lost_to.get(kind, 0) + event.amount
    mind = replace(mind, lost=mind.lost + event.amount, lost_to=lost_to)
    fight.keep(who, mind)
    insanity.judge(fight, who, event.amount, broken=mind.lost >= _fifth(mind))


def _fifth(mind: Mind) -> int:
    return ceil((mind.start or 0) / 5)


@react
def come_into_sight(fight: Fight, event: Revealed) -> None:
    fight.keep(event.who, replace(fight.slot(event.who, Mind), faced=False))


@offers
def offer_the_roll(fight: Fight, who: Combatant) -> Iterator[Offer]:
    loss = who.read(Character).san_loss
    if loss and not (who.sheet.hidden or fight.slot(who, Mind).faced) and (party := _witnesses(fight, who)):
        step = {"do": Sanity.do, "who": [each.id for each in party], "of": who.id}
        yield Offer(f"Roll Sanity {loss}", step, detail="For every investigator.", place="dossier")


@react
def roll_on_sight(fight: Battle, event: BattleBegan) -> None:
    if not fight.tactics(tactics.Tactics).sanity_on_sight:
        return
    creatures = [who for who in fight.combatants if who.read(Character).san_loss]
    seen = {_kind(fight, who) for who in creatures if fight.slot(who, Mind).faced}
    for creature in creatures:
        if _kind(fight, creature) not in seen and not fight.is_down(creature):
            seen.add(_kind(fight, creature))
            for who in _witnesses(fight, creature):
                roll_sanity(fight, who, creature.read(Character).san_loss or "", creature)


def _witnesses(fight: Fight, creature: Combatant) -> list[Combatant]:
    party = (who for who in fight.combatants if who.sheet.side == PLAYERS_SIDE and who is not creature)
    return [who for who in party if insanity.can_see(fight, who) and "away" not in fight.conditions(who)]


@panel
def tally(fight: Fight, who: Combatant) -> Iterator[Widget]:
    if (mind := fight.slot(who, Mind)).lost:
        yield Rows("Sanity", [("Lost since resting", mind.lost), ("Insane on losing", _fifth(mind))])
