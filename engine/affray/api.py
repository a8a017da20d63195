"""The plugin API: all of the engine that a rule may import."""

from affray import limits
from affray.analysis.battle import Battle
from affray.builtin.house_rules import RulesChanged
from affray.builtin.opening import FightChanged, Opened
from affray.builtin.roster import Edited, Joined, Left, Revealed, edit_sheet
from affray.builtin.table_talk import DiceRolled, Noted
from affray.builtin.turns import Reordered, RoundStarted, TurnHeld, TurnStarted, sort_turns
from affray.builtin.written_rules import powers_given
from affray.declarations.commands import Command, Secret
from affray.declarations.events import (
    About,
    Aside,
    CarriedOver,
    ConditionsChanged,
    ConditionsTick,
    Doubled,
    Editing,
    EffectEnded,
    EffectStarted,
    EffectTick,
    Event,
    Joining,
    OfBoth,
    OfTarget,
    OfWho,
    Outfitted,
    Performed,
    Public,
    Restated,
    RoundEnded,
    RoundEnding,
    RoundEndingFor,
    RuleActed,
    Signal,
    Story,
    Style,
)
from affray.declarations.facts import Changeable, Fact, Trigger, itself
from affray.declarations.hooks import Hook
from affray.declarations.manifest import Counter, Figure, Rule, Shortcut
from affray.declarations.outcomes import Cause, Outcome, Outcomes
from affray.declarations.packs import COST
from affray.declarations.panels import (
    Badges,
    BodyMap,
    Digest,
    Marker,
    Meter,
    Offer,
    Preset,
    Rows,
    Scores,
    Widget,
)
from affray.declarations.tables import ConditionRow, Index, Row, Table
from affray.declarations.tactics import TACTICS, Assuming, BattleBegan
from affray.declarations.terms import (
    Add,
    AtLeast,
    AtMost,
    Base,
    Quantity,
    Term,
    Times,
    Total,
    combine,
    kept_secret,
)
from affray.dice.notation import D20, D100, Dice, Expression, parse, parse_alternatives, parse_dice
from affray.dice.rolls import Roll, Rolled
from affray.dice.tens import d100_odds
from affray.errors import Invalid, Refused, located
from affray.log.decide import Redone, Undone
from affray.model.fields import (
    KEEPER_ONLY,
    MAXIMUM,
    OFFERED,
    UPPER_END,
    Count,
    DiceText,
    Name,
    Number,
    Penalty,
    Positive,
    Rounds,
    Text,
    any_word,
    at_one_tap,
    between_the_two,
    checked_by,
    goes_with,
    in_dossier,
    keys_of,
    ready_made,
    row_of,
    suggesting,
    up_front,
    when_stored,
    word_of,
    writing,
)
from affray.model.state import KEEPERS_PART, PLAYERS_SIDE, Choice, Combatant, Condition, Effect, Question
from affray.names import loose, nearest, pick, unknown, unnumbered
from affray.plugin_system.watching import openly
from affray.resolve.effects import change_effect, effects_of, end_effect, start_effect
from affray.resolve.fight import Fight, per_sheet
from affray.resolve.hooks import (
    Passing,
    Plan,
    befall,
    damage_bonus,
    distractions,
    hindrances,
    initiative,
    objections,
    offers,
    panel,
    perform,
    react,
    standing,
    tactics,
    terms,
)
from affray.resolve.outcomes import bring_about, in_words, outcomes_in
from affray.resolve.questions import Answered, Asked, Withdrawn
