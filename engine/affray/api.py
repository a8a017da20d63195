"""The plugin API: all of the engine that a rule may import."""

from affray import limits
from affray.commands.roster import Left, edit_sheet
from affray.dice.notation import D20, D100, Dice, Expression, parse, parse_alternatives, parse_dice
from affray.dice.rolls import Roll, Rolled
from affray.errors import Invalid, Refused, located
from affray.model.state import PLAYERS_SIDE, Choice, Combatant, Condition, Effect, Question
from affray.names import loose, nearest, pick, unknown
from affray.play.commands import Command
from affray.play.effects import change_effect, effects_of, end_effect, start_effect
from affray.play.events import (
    About,
    Aside,
    CarriedOver,
    ConditionsChanged,
    Editing,
    EffectEnded,
    EffectStarted,
    EffectTick,
    Event,
    OfBoth,
    OfTarget,
    OfWho,
    Outfitted,
    Performed,
    Public,
    Restated,
    RoundEnded,
    Signal,
    Story,
    Style,
)
from affray.play.fight import Fight, per_sheet
from affray.rules.fields import (
    KEEPER_ONLY,
    MAXIMUM,
    Count,
    DiceText,
    Name,
    Number,
    Penalty,
    Positive,
    Rounds,
    Text,
    checked_by,
    keys_of,
    row_of,
)
from affray.rules.hooks import (
    Hook,
    Plan,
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
from affray.rules.manifest import Rule
from affray.rules.panels import Badges, BodyMap, Meter, Offer, Preset, Rows, Widget
from affray.rules.tables import Row, Table
from affray.rules.terms import Add, AtLeast, AtMost, Base, Quantity, Term, Times, Total, combine
from affray.rules.watching import openly
