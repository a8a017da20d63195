"""The party: every investigator of a campaign, as the fight that they were last played in left them."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from affray import limits
from affray.builtin.party import Carried
from affray.declarations.tables import cells_of
from affray.model.state import PLAYERS_SIDE, Combatant, Rules
from affray.plugin_system.catalog import Catalog
from affray.plugin_system.rows import is_among, words_in
from affray.plugin_system.ruleset import RuleSet
from affray.server.replies import PartyMember
from affray.server.room import Room
from affray.store.campaigns import Member


def merged(party: list[Member], room: Room, overriding: bool = False) -> list[Member]:
    """The party, with those of a fight. Unless `overriding`, each stays as they were played last."""
    rest, seen = party[:], []
    for new in _members(room):
        old = max(rest, key=lambda each: each.person.likeness(new.person), default=None)
        if old and old.person.likeness(new.person):
            rest.remove(old)
            person = old.person.become(new.person)
            kept = replace(new, person=person) if _succeeds(new, old, room, overriding) else old
            seen.append(replace(kept, seen=old.seen | new.seen))
        elif new.combatant.sheet.side == PLAYERS_SIDE:
            seen.append(new)
    return [*seen, *rest][: 2 * limits.COMBATANTS]


def is_here(member: Member, room: Room) -> bool:
    """Whether a fight has them as they now stand."""
    return member.fight == room.id and member.combatant.id in room.history.state.combatants


def described(member: Member, room: Room) -> PartyMember:
    who, here = member.combatant, is_here(member, room)
    namesake = room.audience.seating.here(member.person)
    return PartyMember(
        name=who.name,
        side=who.sheet.side,
        hp=who.hp,
        max_hp=who.max_hp,
        conditions=sorted(who.conditions_under(member.rules)),
        here=here,
        replaces=not here and namesake is not None and namesake.id in room.history.state.combatants,
    )


def carried(member: Member, into: Room | None = None) -> Carried:
    fields: Carried = msgspec.json.decode(msgspec.json.encode(member.combatant))
    namesake = into and into.audience.seating.here(member.person)
    return {**fields, "rules": [*member.rules.on], **({"replaces": namesake.id} if namesake else {})}


def rows_for(party: list[Member], rules: Rules, catalog: Catalog) -> dict[str, list[dict[str, Any]]]:
    """The table rows that their gear may name and these rules lack: added elsewhere, or removed here."""
    in_force, rows = RuleSet.of(catalog, rules), {}
    named = set(words_in([member.combatant.sheet.keys for member in party]))
    for name, table in in_force.tables.items():
        theirs = (row for member in party for row in member.rules.tables.get(name, ()))
        by_identity = {table.identity(row): cells_of(row) for row in table.fitting(theirs) if not row.removed}
        gone = (row for row in table.standing(rules.tables.get(name, ())).values() if row.removed)
        worn = (row for row in gone if is_among(row, named))
        by_identity |= {table.identity(row): cells_of(replace(row, removed=False)) for row in worn}
        known = {table.identity(row) for row in in_force.table(table)} if by_identity else ()
        if missing := [row for identity, row in by_identity.items() if identity not in known]:
            rows[name] = missing
    return rows


def _succeeds(new: Member, old: Member, room: Room, overriding: bool) -> bool:
    # Any entry moves a fight's time on, so that only dates a fight that is new to the party.
    is_later = new.seen[room.id] > old.seen[room.id] if room.id in old.seen else new.played >= old.played
    if old.retired:
        return is_here(new, room) and new.fight != old.fight and is_later and new.played > old.played
    return overriding or new.fight == old.fight or is_later


def _members(room: Room) -> Iterator[Member]:
    """Those who are there, then those who were taken out, as they were when they left."""
    history, cast = room.history, room.cast
    state = history.state

    def member(who: Combatant, rules: Rules) -> Member:
        seq = cast.played.get(who.id, 0)
        played = room.record.touched if seq else 0
        return Member(cast.people[who.id], who, rules, room.id, played, seen={room.id: seq})

    yield from (
        member(state.combatants[who], state.rules) for who in state.turns.order if who in cast.investigators
    )
    for who, seq in {who: seq for seq, who in cast.departures if seq not in history.struck}.items():
        if who in cast.investigators and who not in state.combatants:
            person = cast.people[who]
            if cast.find(person, state) is person:
                then = history.state_at(seq - 1)
                yield member(then.combatants[who], then.rules)
