import random

import msgspec
import pytest

from affray.builtin import manifest as builtin
from affray.loading import installed
from affray.log.files import export_lines, parse_log
from affray.log.history import CHECKPOINT_EVERY, History
from affray.log.verify import Mismatch, verify
from affray.plugin_system.catalog import Catalog
from affray.views.patch import patch_between, patched
from affray.views.state import Views
from tests.engine.random_fights import random_fight

SEEDS = range(8)


def sent(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def exported(scene):
    return b"".join(export_lines(scene.history.lines)).decode()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_log_replays_to_each_state_that_was_live_and_verifies(seed):
    live = []
    scene = random_fight(seed, each=lambda scene: live.append(scene.history.state.copy()))
    replayed = parse_log(exported(scene))
    assert len(live) > 30
    assert [replayed.state_at(seq) for seq in range(1, replayed.seq + 1)] == live
    verify(replayed, installed())


def test_seeking_past_a_checkpoint_gives_the_state_that_was_live():
    live = []
    history = random_fight(1, steps=600, each=lambda scene: live.append(scene.history.state.copy())).history
    for seq in range(CHECKPOINT_EVERY - 3, CHECKPOINT_EVERY + 4):
        assert history.state_at(seq) == live[seq - 1]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_plugins_changes_nothing(seed):
    shuffle = random.Random(seed).sample
    modules, standard = list(installed().plugins.values()), installed().standard
    shuffled = random_fight(
        seed, rules=shuffle(standard, len(standard)), catalog=Catalog(shuffle(modules, len(modules)))
    )
    assert shuffled.history.lines[1:] == random_fight(seed).history.lines[1:]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_log_replays_with_its_plugins_uninstalled(seed):
    scene = random_fight(seed)
    bare = Views(parse_log(exported(scene)).state, Catalog([builtin]))
    for keeper in (True, False):
        cards, live = bare.of(keeper)["combatants"], scene.view(keeper)["combatants"]
        assert {name: {**card, "panels": {}} for name, card in cards.items()} == {
            name: {**card, "panels": {}} for name, card in live.items()
        }


@pytest.mark.parametrize("seed", SEEDS)
def test_any_commands_and_as_many_undos_restore_the_state_and_as_many_redos_undo_that(seed):
    scene = random_fight(seed, undoing=False)
    end, actions = scene.history.state.copy(), len(scene.history.done)
    assert end != scene.history.state_at(1)
    for _ in range(actions):
        scene.when("undo")
    assert scene.history.state == scene.history.state_at(1)
    for _ in range(actions):
        scene.when("redo")
    assert scene.history.state == end


@pytest.mark.parametrize("seed", range(24))
def test_each_patch_is_just_the_difference_between_two_fresh_views(seed):
    """A key that changed nothing would tell the table that a secret had changed."""
    lines = random_fight(seed).history.lines
    history = History(lines[:1])
    views = Views(history.state, installed())
    held = sent([views.keeper, views.table])
    for line in lines[1:]:
        history.append(line)
        patches = sent(views.advance(history.state, history.entry(history.seq).changes))
        anew = Views(history.state, installed())
        fresh = sent([anew.keeper, anew.table])
        assert patches == [*map(patch_between, held, fresh)]
        held = [*map(patched, held, patches)]
        assert held == fresh == sent([views.keeper, views.table])
        assert b"null" not in msgspec.json.encode(fresh)
    assert history.state == History(lines).state


def test_verify_compares_figures_and_not_wording():
    lines = random_fight(0).history.lines
    reworded = [line.replace(b" fires ", b" shoots ") for line in lines]
    assert reworded != lines
    verify(History(reworded), installed())
    with pytest.raises(Mismatch, match="its events differ"):
        verify(History(line.replace(b'"roll":', b'"roll":1') for line in lines[:40]), installed())


def test_verify_notices_a_doctored_figure():
    scene = random_fight(0)
    seq, line = next((seq, line) for seq, line in enumerate(scene.history.lines) if seq and b'"hp",' in line)
    doctored = History([*scene.history.lines[:seq], line.replace(b'"hp",', b'"mp",')])
    with pytest.raises(Mismatch, match=f"entry {seq + 1} resolves differently: its changes"):
        verify(doctored, installed())
