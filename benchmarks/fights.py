"""The work that Affray and its peers are given: the bundled example, fought for as long as is wanted.

Each combatant in turn attacks a random foe with seeded dice, and reloads or clears a jam when they must.
When a side is down, the Keeper heals everyone. Every standard rule is on, and ammunition never runs out.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path
from random import Random
from uuid import UUID

from affray.builtin.flags import NO_FLAGS, RulesFlags
from affray.declarations.commands import Step
from affray.dice.sources import label_of, seeded_dice
from affray.errors import Invalid, Refused
from affray.fight_file.script import play, read_script
from affray.loading import installed
from affray.log.decide import Submission, decide
from affray.log.entry import decode_entry
from affray.log.history import History
from affray.model.state import Combatant, State
from affray.resolve.fight import Fight

EXAMPLE = Path(str(files("affray_clients") / "examples" / "warehouse.toml"))
CATALOG = installed()


def example_state(flags: RulesFlags = NO_FLAGS) -> State:
    """The example as it comes, once its steps are played."""
    history = History()
    list(play(read_script(EXAMPLE, CATALOG), history, CATALOG, flags))
    return history.state


@cache
def recorded(entries: int, crowd: int = 1, turns: bool = True, seed: int = 0) -> list[bytes]:
    """A log, with `crowd` of each combatant. Without `turns`, the Keeper ends only rounds."""
    history, random = History(), Random(seed)
    for choices in _script(history, random, crowd, turns):
        dice, request_id = seeded_dice(f"{seed}/{history.seq}"), str(UUID(int=random.getrandbits(128)))
        for step in choices:
            try:
                entry = decide(history, CATALOG, Submission(request_id, step, mark=request_id[:8]), dice)
            except (Refused, Invalid):
                if step is choices[-1]:
                    raise
            else:
                history.append(entry.encode())
                break
        if history.seq == entries:
            break
    idle = sum(b'"do":"note"' in line for line in history.lines)
    assert idle <= 10 + entries // 10, "the fight has stalled, and would measure nothing"
    return history.lines


def commands(lines: Iterable[bytes]) -> list[Step]:
    """The commands of a log, each with the dice that it rolled, so that a server fights the same fight."""
    steps = []
    for entry in map(decode_entry, lines):
        dice = defaultdict(list)
        for roll in entry.rolls:
            dice[label_of(roll.key)].append(roll.shown)
        steps.append({**entry.command, "dice": dict(dice)} if dice else entry.command)
    return steps


def is_attack(step: Step) -> bool:
    return step["do"] in ("fire", "strike")


def _script(history: History, random: Random, crowd: int, turns: bool) -> Iterator[list[Step]]:
    """For each entry, the commands to try until the rules allow one."""
    yield [_opening(crowd)]
    while True:
        for key in history.state.turns.order:
            fight = Fight(history.state, CATALOG, telling=False)
            who = fight.state.combatants[key]
            foes = [each for each in fight.combatants if each.sheet.side != who.sheet.side]
            random.shuffle(foes)
            foe = next(filter(fight.can_act, foes), None)
            if foe is None:
                yield from ([_healing(fight, each)] for each in fight.combatants if not fight.can_act(each))
            elif fight.can_act(who):
                yield _attempts(who, foe)
            # Nobody has the turn in a round that began with everyone down.
            if turns and history.state.turns.current in (key, None):
                yield [{"do": "next"}]
        if not turns:
            yield [{"do": "end_round"}]


def _opening(crowd: int) -> Step:
    opening = read_script(EXAMPLE, CATALOG).opening
    for sheet in opening["combatants"]:
        sheet["count"] = sheet.get("count", 1) * crowd
        # A standing order, so that an attack is one command.
        sheet["defense"] = "best"
        for weapon in sheet["weapons"]:
            if isinstance(weapon, dict):
                weapon.pop("spare", None)
    return opening


def _attempts(who: Combatant, foe: Combatant) -> list[Step]:
    return [
        {"do": "fire", "who": who.name, "target": foe.name},
        {"do": "clear", "who": who.name},
        {"do": "reload", "who": who.name},
        {"do": "strike", "who": who.name, "target": foe.name},
        {"do": "note", "text": f"{who} hesitates."},
    ]


def _healing(fight: Fight, who: Combatant) -> Step:
    return {
        "do": "adjust",
        "who": who.name,
        "hp": who.max_hp - who.hp,
        "remove": sorted(fight.conditions(who)),
    }
