"""A pack's file may come from anyone: it is adopted, or refused in words."""

import json
import random
from contextlib import suppress

import pytest
import tomli_w

from affray import limits
from affray.errors import Invalid
from affray.fight_file.packs import is_pack, pack_text, parse_pack
from affray.loading import installed
from affray.plugin_system.adopting import rules_of_game
from affray.testing import given
from affray.views.packs import handout, preview_pack
from tests.engine.people import ADA, THUG
from tests.limits.mangling import SEEDS, mangled, spliced

FOG = {"name": "Fog", "change": "attack chance", "add": -20}
HARBOR = {
    "name": "Harbor",
    "about": "Thursdays.",
    "edition": "classic",
    "with": ["armor_wear"],
    "without": ["cover"],
    "rule": [
        {**FOG, "times": "1/2", "at_least": 5, "if": {"yards": "3-6"}, "unless": {"who": {"tags": ["owl"]}}},
        {"name": "Hooks", "on": "wound", "secret": True, "then": [{"add": "festering", "rounds": "1d3"}]},
        {"name": "Pray", "power": True, "cost": {"mp": 3}, "then": [{"roll_on": "Tides", "to": "who"}]},
    ],
    "tables": {
        "conditions": [{"name": "festering", "each_round": [{"damage": 1}], "ended_by": "first aid"}],
        "rolled": [{"name": "Tides", "dice": "1d6", "rows": [{"up_to": 6, "then": [{"heal": 1}]}]}],
        "armor": [{"name": "Leather", "sp": 2}, {"name": "Scale", "removed": True}],
        "calibers": [{"name": ".455 Webley", "damage": "1d10+2", "btm": 5, "guns": "pistol"}],
    },
    "combatant": [{"name": "Docker", "str": 14, "weapons": [{"name": "Gun", "caliber": ".455 Webley"}]}],
}


def previewed(text, game="classic"):
    return preview_pack(installed(), rules_of_game(installed(), game), parse_pack(text, installed()))


def take(text, game):
    """Once it has been previewed, nothing more may fail."""
    is_pack(text)
    preview = None
    with suppress(Invalid):
        preview = previewed(text, game)
    if preview:
        pack = parse_pack(text, installed())
        handout(installed(), rules_of_game(installed(), game), pack)
        previewed(pack_text(pack), game)
        given().when("rules", packs=[installed().games[game], preview.pack]).view()
    return bool(preview)


def damaged(chance):
    data = chance.choice([HARBOR, HARBOR, chance.choice([*installed().packs.values()])])
    if chance.random() < 0.7:
        return json.dumps(mangled(chance, data))
    return spliced(chance, chance.choice([json.dumps, tomli_w.dumps])(data).encode()).decode(errors="replace")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_damaged_pack_is_adopted_or_is_invalid(seed):
    chance = random.Random(seed)
    assert {take(damaged(chance), chance.choice(["classic", "seventh"])) for _ in range(150)} == {True, False}


def test_toml_and_json_and_any_letter_case_read_alike():
    text = tomli_w.dumps(HARBOR)
    shouted = text.replace("name =", "NAME =").replace("[rule", "[Rule").replace("attack ch", "Attack Ch")
    others = json.dumps(HARBOR), shouted, "\ufeff" + text.replace("\n", "\r\n")
    first, *rest = (
        sorted((each.name, each.text) for each in previewed(file).provisions) for file in (text, *others)
    )
    assert rest == [first] * 3


def test_a_pack_with_no_name_goes_by_its_files():
    names = [parse_pack("with = ['luck']", installed(), file).name for file in ("Pier 9.toml", "", "\a.toml")]
    assert names == ["Pier 9", "House rules", "House rules"]


def nest(depth):
    return [{"check": "CON", "failure": nest(depth - 1)}] if depth else [{"damage": 1}]


REFUSED = {
    "1 MiB": {"about": "x" * limits.PACK_BYTES},
    "at most 200 written rules": {"rule": [{**FOG, "name": f"Fog {n}"} for n in range(201)]},
    "at most 20,000 values": {"rule": [{**FOG, "if": {"who.tags": ["a"] * 400}}] * 60},
    "rule Fog: add.*1,?000,?000": {"rule": [{**FOG, "add": limits.NUMBER + 1}]},
    "name.*80": {"rule": [{**FOG, "name": "x" * 81}]},
    "rule Deep.*8": {"rule": [{"name": "Deep", "on": "wound", "then": nest(9)}]},
    "500": {"tables": {"armor": [{"name": f"Coat {n}", "sp": 1} for n in range(501)]}},
    "rule Fog.*yards": {"rule": [{**FOG, "if": {"yard": 3}}]},
    "rule Fog.*amount": {"rule": [{**FOG, "if": {"amount": 3}}]},
    "rule Mad.*madness": {"rule": [{"name": "Mad", "on": "wound", "then": [{"roll_on": "madnes"}]}]},
    "an installed rule has this name": {"rule": [{**FOG, "name": "Armor"}]},
    "two rules have this name": {"rule": [FOG, {**FOG, "name": "FOG"}]},
    "with.*rule.py": {"with": ["./rule.py"]},
    "a fight file, not a pack": {"title": "Pier 9"},
    "the file is empty": {},
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_refusal_names_the_limit_or_the_mistake(words):
    with pytest.raises(Invalid, match=words):
        previewed(json.dumps(REFUSED[words]))


def test_a_fight_holds_only_so_many_packs_and_rules():
    packs = [{"name": f"Pack {n}"} for n in range(limits.PACKS)]
    rules = [{**FOG, "name": f"Fog {n}"} for n in range(limits.WRITTEN_RULES)]
    scene = given().when("rules", packs=packs, rule=rules)
    assert "at most 50 packs" in scene.refuses("rules", packs=[{"name": "More"}])
    assert "at most 200 written rules" in scene.refuses("rules", rule=[FOG])
    scene.when("rules", packs=packs[:1], rule=rules[:1])


def test_a_pack_with_one_fault_changes_nothing():
    scene = given(ADA, THUG)
    before = scene.view()
    assert "combatant Docker" in scene.refuses(
        "rules", packs=[{**HARBOR, "tables": {**HARBOR["tables"], "calibers": []}}]
    )
    assert scene.view() == before
