"""A pack goes from a file to a fight, through the log, and to a file again, and loses nothing."""

import json
import random
from contextlib import suppress
from itertools import permutations

import msgspec
import pytest
import tomli_w

from affray.declarations.tables import cells_of
from affray.errors import Invalid, Refused
from affray.fight_file.packs import is_pack, pack_text, parse_pack
from affray.loading import installed
from affray.log.files import export_lines, read_log
from affray.log.verify import verify
from affray.plugin_system.packing import pack_of, whole_pack
from affray.plugin_system.rows import own_rows
from affray.plugin_system.ruleset import RuleSet
from affray.testing import given
from affray.views.markdown import as_text
from affray.views.packs import handout, preview_pack
from affray.views.sentences import rule_in_words
from tests.engine.random_fights import CONDITIONS, SHEETS, UNCANNY, random_step
from tests.packs.random_packs import occasions, random_pack, rules_of

SEEDS = range(4)
GAMES = ["classic", "seventh", "d20", "seventh_house"]
WRITERS = [tomli_w.dumps, json.dumps, lambda data: json.dumps(data, ensure_ascii=False, indent=1)]


def pack_for(seed):
    return random_pack(random.Random(seed))


def adopting(text, game="classic", scene=None):
    scene = scene or given(rules=rules_of(game).chosen.names)
    return scene.when("rules", packs=[msgspec.to_builtins(parse_pack(text, installed()))])


def rules_in(history):
    return RuleSet.of(installed(), history.state.rules)


def meaning(rules):
    """A row with no edition is on the game's scale."""
    rows = {key: {"edition": rules.edition, **cells_of(row)} for key, (_, row) in own_rows(rules).items()}
    sentences = {name: rule_in_words(rules, rule) for name, rule in rules.written.items()}
    texts = {name: {**text, "pack": None} for name, text in rules.chosen.written.items()}
    return sorted(rules.chosen.on), rules.options, texts, rows, sentences


def has_all(kept, typed):
    """A number may be kept as text."""
    if isinstance(typed, dict):
        return all(key in kept and has_all(kept[key], each) for key, each in typed.items())
    if isinstance(typed, list):
        return len(kept) == len(typed) and all(map(has_all, kept, typed))
    return str(kept) == str(typed)


def test_random_packs_ask_every_fact_and_use_every_outcome():
    text = json.dumps([pack_for(seed) for seed in range(40)])
    facts = {f'"{each.key}' for asked in occasions().values() for each in asked}
    assert not [each for each in (*facts, *map(json.dumps, rules_of("classic").outcomes)) if each not in text]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES[:2])
def test_a_pack_comes_back_from_a_log_unchanged(seed, game, tmp_path):
    data, path = pack_for(seed), tmp_path / "fight.jsonl"
    scene = adopting(WRITERS[seed % 3](data), game)
    path.write_bytes(b"".join(export_lines(scene.history.lines)))
    verify(logged := read_log(path), installed())
    text = pack_text(pack_of(rules_in(logged), data["name"]))
    again = rules_in(adopting(text, game).history)
    assert is_pack(text)
    assert meaning(again) == meaning(rules_in(scene.history))
    assert pack_text(pack_of(again, data["name"])) == text


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_that_a_pack_was_given_is_lost(seed):
    data = pack_for(seed)
    text = pack_text(pack_of(rules_in(adopting(json.dumps(data)).history), data["name"]))
    kept, rules = msgspec.to_builtins(parse_pack(text, installed())), rules_in(adopting(text).history)
    for key in data.keys() - {"rule", "tables"}:
        assert has_all(kept[key], data[key]), key
    for rule, typed in zip(kept["rule"], data["rule"], strict=True):
        assert has_all({"edition": kept["edition"], **rule}, typed), (rule, typed)
    for table, typed in ((table, row) for table, rows in data["tables"].items() for row in rows):
        if row := rules.rows(table).get(typed["name"]):
            cells = msgspec.to_builtins(msgspec.structs.asdict(row), enc_hook=str)
            assert has_all(cells, {key: each for key, each in typed.items() if key != "name"}), (cells, typed)
        assert (row is None) == ("removed" in typed)


@pytest.mark.parametrize("seed", SEEDS)
def test_toml_and_json_give_the_same_pack(seed):
    first, *others = (parse_pack(write(pack_for(seed)), installed()) for write in WRITERS)
    assert others == [first, first]


def test_a_pack_that_is_adopted_again_changes_nothing():
    text = json.dumps(pack_for(0))
    assert adopting(text, scene=adopting(text)).story() == "The rules stay as they are."


@pytest.mark.parametrize(("game", "other"), [*permutations(GAMES[:3], 2), (GAMES[3], GAMES[1])])
def test_the_whole_pack_makes_the_rules_of_another_fight_the_same(game, other):
    data = pack_for(f"{game} {other}")
    rules = rules_in(adopting(json.dumps(data), game).history)
    assert meaning(rules_in(adopting(pack_text(whole_pack(rules)), other).history)) == meaning(rules)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_pack_has_a_preview_and_a_handout_with_no_secret_rule(seed):
    data, now = pack_for(seed), rules_of(GAMES[seed % 4]).chosen
    pack = parse_pack(json.dumps(data), installed())
    assert {*pack.names} <= {each.name for each in preview_pack(installed(), now, pack).provisions}
    told = handout(installed(), now, pack)
    for rule in (rule for rule in data["rule"] if rule.get("secret") or "enabled" in rule):
        assert f"**{as_text(rule['name'])}.**" not in told


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_fight_under_a_random_pack_verifies(seed):
    chance, names = random.Random(seed), rules_of(GAMES[seed % 3]).chosen.names
    scene = given(*SHEETS, *UNCANNY, rules=names, tables={"conditions": CONDITIONS}, live=True, seed=seed)
    data = random_pack(chance)
    adopting(json.dumps(data), scene=scene)
    for _ in range(60):
        name = chance.choice(data["rule"])["name"]
        own = [
            {
                "do": "use",
                "who": "Witch",
                "power": data["rule"][-1]["name"],
                "targets": ["Ada"],
                "force": True,
            },
            {"do": "rules", chance.choice(["with", "without", "forget"]): [name]},
        ]
        step = chance.choice([*own, *[random_step(scene, chance)] * 14])
        with suppress(Invalid, Refused):
            scene.send(step | ({"force": True} if step["do"] in ("fire", "strike") else {}))
            scene.story(), scene.story(keeper=False), scene.view(keeper=False)
    assert scene.history.seq > 15
    verify(scene.history, installed())
