"""Each limit of a fight lets in all that it says, and refuses the rest by its number."""

from difflib import SequenceMatcher

import pytest

from affray import limits
from affray.errors import Invalid
from affray.fight_file.script import read_script
from affray.loading import installed
from affray.log.files import read_log
from affray.testing import given
from affray_clients.client import Client
from tests.engine.people import ADA, THUG
from tests.server.table import FIRE, refusal


def join(**sheet):
    return {"do": "join", "sheet": {"name": "Rex", **sheet}}


def names(count, length=1):
    return [f"n{number:0{length}}" for number in range(count)]


# Each limit with a command of any size, and a size that is far over it.
CASES = [
    (limits.COMBATANTS, lambda size: join(count=size if size > limits.COMBATANTS else size - 3), 10**9),
    (limits.NAME_LENGTH, lambda size: join(name="x" * size), 10**6),
    (limits.TEXT_LENGTH, lambda size: {"do": "note", "text": "x" * size}, 10**6),
    (limits.LIST_LENGTH, lambda size: join(skills=dict.fromkeys(names(size), 1)), 50_000),
    (limits.NUMBER, lambda size: join(hp=size), 10**15),
    (limits.DICE, lambda size: {"do": "roll", "expression": f"{size}d6"}, 10**50),
    (limits.SIDES, lambda size: {"do": "roll", "expression": f"1d{size}"}, 10**50),
    (limits.EXPRESSION_LENGTH, lambda size: {"do": "roll", "expression": "1".zfill(size)}, 10**6),
    (limits.SHOTS, lambda size: {**FIRE, "shots": size, "force": True}, 10**9),
    (limits.ROUNDS, lambda size: {"do": "end_round", "rounds": size}, 10**15),
    (limits.EFFECTS, lambda size: {"do": "adjust", "who": "Ada", "add": names(size), "rounds": 9}, 500),
    (limits.EQUIPMENT, lambda size: join(armor=["Leather"] * size), 50_000),
    (limits.EQUIPMENT, lambda size: join(weapons=["Club"] * size), 50_000),
]


async def test_a_command_at_a_limit_stands_and_one_past_it_is_refused(capped):
    async with Client(capped.keeper) as keeper:
        for most, command, far_over in CASES:
            for size in (most + 1, far_over):
                message = str(await refusal(keeper.send(command(size))))
                assert str(most) in message.replace(",", "")
                assert len(message) < 250
            await keeper.send(command(most))
            await keeper.send({"do": "undo"})
        assert keeper.seq == 1 + 2 * len(CASES)


async def test_limits_that_multiply_are_held_by_those_on_a_commands_events_and_changes(capped):
    long_sheet = {
        "notes": "x" * limits.TEXT_LENGTH,
        "skills": dict.fromkeys(names(limits.LIST_LENGTH, 70), 1),
    }
    async with Client(capped.keeper) as keeper:
        assert "8 MiB" in str(await refusal(keeper.send(join(count=490, **long_sheet))))
        assert "8 MiB" in str(await refusal(keeper.ask("preview", command=join(count=490, **long_sheet))))
        await keeper.send(join(count=30))
        for name in keeper.state["order"]:
            await keeper.send({"do": "adjust", "who": name, "add": ["hexed"], "rounds": limits.ROUNDS})
        assert "20,000 events" in str(
            await refusal(keeper.send({"do": "end_round", "rounds": limits.ROUNDS}))
        )


def test_a_fight_holds_only_so_much_equipment_but_can_always_shed_some():
    armed = {"name": "Rex", "weapons": ["Club"] * limits.EQUIPMENT}
    scene = given({**armed, "count": limits.FIGHT_EQUIPMENT // limits.EQUIPMENT}, {"name": "Ada"})
    for step in (join(weapons="Club"), {"do": "edit", "who": "Ada", "armor": "Leather"}):
        assert "at most 5,000" in scene.refuses(**step)
    scene.when("edit", who="Rex 1", weapons=[]).send(join(weapons="Club"))


def test_there_are_only_so_many_attacks_that_everyone_has():
    rows = [{"name": name, "damage": "1", "hands": 0} for name in names(limits.UNARMED - 4)]
    assert "limit of 12" in given(ADA, tables={"melee": rows[1:]}).refuses("rules", tables={"melee": rows})


def test_one_combatant_has_only_so_many_conditions():
    scene, words = given(ADA), names(limits.CONDITIONS + 1)
    for start in range(0, limits.CONDITIONS, 250):
        scene.when("adjust", who="Ada", add=words[start : start + 250])
    assert "1,000 conditions" in scene.refuses("adjust", who="Ada", add=words[-1:])


def test_removing_many_words_compares_only_a_few_of_them_in_full(monkeypatch):
    scene, compared = (
        given(ADA).when("adjust", who="Ada", add=["a" * 35 + "b" * 35 + name for name in names(100)]),
        [],
    )
    ratio = SequenceMatcher.ratio
    monkeypatch.setattr(SequenceMatcher, "ratio", lambda self: compared.append(1) or ratio(self))
    scene.when("adjust", who="Ada", remove=["b" * 35 + "a" * 35 + name for name in names(500)])
    assert 0 < len(compared) <= 100


def test_the_entry_for_many_rounds_is_no_longer_than_that_for_one():
    scene = given(ADA, {**THUG, "count": 20}).when("end_round", rounds=1).when("end_round", rounds=1000)
    one, many = map(len, scene.history.lines[1:])
    assert (scene.view()["round"], many < one + 50) == (1002, True)


def test_a_fight_adds_only_so_many_rows_to_a_table_but_may_go_on_changing_them():
    def rows(*named):
        return {"skills": [{"name": name, "base_chance": 1} for name in named]}

    scene = given(ADA, tables=rows(*names(limits.LIST_LENGTH))).when("rules", tables=rows("n7", "Listen"))
    assert "limit of 500" in scene.refuses("rules", tables=rows("Lore"))


def test_the_nearest_of_many_names_is_still_suggested():
    assert "did you mean 'Thug 137'" in given({**THUG, "count": 200}).refuses("leave", who="Thog 137")


@pytest.mark.parametrize(
    ("read", "most"),
    [
        (lambda path: read_script(path, installed()), limits.FIGHT_FILE_BYTES),
        (read_log, limits.LOG_FILE_BYTES),
    ],
    ids=["fight file", "log"],
)
def test_a_file_past_its_limit_is_refused_unread(tmp_path, read, most):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(most + 1)
    with pytest.raises(Invalid, match=f"limit of {most // 2**20} MiB"):
        read(tmp_path / "huge")


def test_a_fight_file_at_its_limit_is_read(tmp_path):
    (tmp_path / "long.toml").write_text('title = "Long"\n'.ljust(limits.FIGHT_FILE_BYTES, "#"))
    assert read_script(tmp_path / "long.toml", installed()).title == "Long"
