"""The engine's own manifest."""

from affray.builtin import house_rules, opening, party, roster, table_talk, turns, written_rules
from affray.declarations.events import ConditionsChanged, EffectEnded, EffectStarted, EffectTick, RuleActed
from affray.declarations.manifest import Rule, Shortcut
from affray.declarations.tactics import TACTICS, Alliances
from affray.model.state import ENGINE
from affray.resolve.hooks import ENGINE_HOOKS

RULE = Rule(
    name=ENGINE,
    summary="Turns, the roster, free rolls and notes, and changes of rules.",
    implicit=True,
    keys={"sheet": roster.Identity, TACTICS: Alliances},
    commands=[
        opening.Open,
        opening.ChangeFight,
        party.Bring,
        turns.Next,
        turns.EndRound,
        turns.Hold,
        turns.Reorder,
        roster.Join,
        roster.Edit,
        roster.Leave,
        table_talk.FreeRoll,
        table_talk.Note,
        house_rules.ChangeRules,
    ],
    shortcuts=[Shortcut(table_talk.FreeRoll, "D"), Shortcut(turns.Hold), Shortcut(table_talk.Note)],
    events=[
        opening.Opened,
        opening.FightChanged,
        turns.RoundStarted,
        turns.TurnStarted,
        turns.TurnHeld,
        turns.Reordered,
        roster.Joined,
        roster.Revealed,
        roster.Edited,
        roster.Left,
        table_talk.DiceRolled,
        table_talk.Noted,
        house_rules.RulesChanged,
        RuleActed,
        ConditionsChanged,
        EffectStarted,
        EffectTick,
        EffectEnded,
    ],
    words={"initials": ["hp", "id"]},
    hooks=ENGINE_HOOKS,
    parts=[house_rules, opening, party, roster, table_talk, turns, written_rules],
)
