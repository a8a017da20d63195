"""Every frame on the wire. `make protocol` makes the JSON Schema and the page's types from these."""

from enum import IntEnum
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct, field

from affray import limits
from affray.analysis.odds import Odds
from affray.analysis.simulation import Simulation
from affray.analysis.sweep import Sweep
from affray.analysis.what_if import WhatIf
from affray.declarations.panels import Digest, Offer
from affray.server import replies
from affray.store.campaigns import Role
from affray.views.forms import Forms, Orphans
from affray.views.imports import ImportPreview
from affray.views.packs import PackPreview
from affray.views.shapes import PlainEvent, PlainState

ID_LENGTH = 100

Id = Annotated[str, Meta(min_length=1, max_length=ID_LENGTH)]
Seq = Annotated[int, Meta(ge=0, lt=2**31)]
Short = Annotated[str, Meta(max_length=2 * limits.NAME_LENGTH)]
Cursor = Annotated[str, Meta(pattern="^[0-9]{1,10}:[0-9]{1,10}$")]
Object = dict[str, Any]
Names = Annotated[list[Short], Meta(max_length=2 * limits.COMBATANTS)]


class Close(IntEnum):
    """Why the server hung up. A client connects again after any code below 4000."""

    RESTART = 1012
    TRY_LATER = 1013
    REFUSED = 4400
    REVOKED = 4401


class Ask(Struct, tag_field="ask", forbid_unknown_fields=True, kw_only=True):
    # The type of its result.
    reply: ClassVar[Any]


class KeeperAsk(Ask):
    pass


class CampaignAsk(KeeperAsk):
    pass


class AskPing(Ask, tag="ping"):
    """Nothing, at once. A page has no other way to tell a quiet table from a dead link."""

    reply = replies.Nothing


class AskStory(Ask, tag="story"):
    """The entries before a seq, oldest first."""

    reply = replies.StoryPage
    before: Seq | None = None
    limit: Annotated[int, Meta(ge=1, lt=2**31)] = 100


class AskStateAt(Ask, tag="state_at"):
    """The state just after an entry."""

    reply = replies.PastState
    seq: Seq


class AskForms(Ask, tag="forms"):
    """What the rules in force declare: commands, keys and tables."""

    reply = Forms


class AskOffers(Ask, tag="offers"):
    """The actions open to a combatant."""

    reply = list[Offer]
    who: Short


class AskPreview(Ask, tag="preview"):
    """What a command would need to roll, or why it would be refused."""

    reply = replies.Preview
    command: Object


class AskOdds(Ask, tag="odds"):
    """The odds of a command. The Keeper can have them as they would be after a change of `rules`."""

    reply = Odds
    command: Object
    rules: Object | None = None


class AskExport(Ask, tag="export"):
    """One page of the log or of a recap. `start` is the `next` of the page before."""

    reply = replies.ExportPage
    format: Literal["log", "recap"] = "log"
    audience: Literal["keeper", "table"] | None = None
    start: Cursor | Literal[0] | None = None


class AskSeat(Ask, tag="ask_seat"):
    """Ask the Keeper for a seat that is taken."""

    reply = replies.SeatTicket
    who: Short


class _UnderRules(KeeperAsk):
    adding: list[Short] = field(default_factory=list, name="with")
    without: list[Short] = field(default_factory=list)
    set: Object = field(default_factory=dict)
    packs: list[Object] = field(default_factory=list)


class _Simulating(_UnderRules):
    runs: Annotated[int, Meta(ge=1)] = 500
    tactics: Object = field(default_factory=dict)
    seq: Annotated[int, Meta(ge=1)] | None = None


class AskSimulate(_Simulating, tag="simulate"):
    """Fight it out many times, from the present state or that after the entry `seq`."""

    reply = Simulation


class AskSweep(_Simulating, tag="sweep", kw_only=True):
    """Simulate for each value of a number on a sheet, or `only` for the one of that index."""

    reply = Sweep
    vary: Annotated[str, Meta(max_length=1000)]
    only: Annotated[int, Meta(ge=0)] | None = None


class AskWhatIf(_UnderRules, tag="what_if"):
    """The same commands and dice under other rules. With `throughout`, no rule changes in mid-fight."""

    reply = WhatIf
    throughout: bool = False


class AskStop(KeeperAsk, tag="stop"):
    """Give up the long request with this `id`, if it is still unanswered."""

    reply = replies.Nothing
    id: Id


class AskImport(KeeperAsk, tag="import"):
    """Read stat blocks or a character file. Nobody joins the fight."""

    reply = ImportPreview
    text: str
    filename: Annotated[str, Meta(max_length=1000)] = ""
    edition: Short | int | None = None


class AskReadPack(KeeperAsk, tag="read_pack"):
    """Read a pack's file, and say what adopting it would do. Nothing changes."""

    reply = PackPreview
    text: str
    filename: Annotated[str, Meta(max_length=1000)] = ""


class AskWritePack(KeeperAsk, tag="write_pack"):
    """A `pack` as a file called `name`. With none, it is the rules and rows that are in no pack.

    With `everything`, it is all that the fight plays by. A `handout` is in Markdown, for the players.
    """

    reply = replies.ExportPage
    pack: Short | None = None
    everything: bool = False
    name: Short | None = None
    about: Annotated[str, Meta(max_length=limits.TEXT_LENGTH)] | None = None
    handout: bool = False


class AskSentence(KeeperAsk, tag="sentence"):
    """A written rule in words, or what is wrong with it. It may name the rows of these `tables` too."""

    reply = replies.Sentence
    rule: Object
    tables: dict[str, list[Object]] = {}


class AskRows(KeeperAsk, tag="rows"):
    """Read rows from a spreadsheet, for a table or for the list under a `key` of its rows."""

    reply = list[Object]
    table: Short
    text: str
    key: Short | None = None


class AskStanding(KeeperAsk, tag="standing"):
    """The figures of a combatant that an `edit` can set in `now`, as they stand."""

    reply = Object
    who: Short


class AskOrphans(KeeperAsk, tag="orphans"):
    """The keys on a combatant's sheet whose rule is no longer installed."""

    reply = Orphans
    who: Short


class AskLinks(KeeperAsk, tag="links"):
    """The three links, and the players' QR code."""

    reply = replies.Invitation


class AskFreeSeat(KeeperAsk, tag="free_seat"):
    """Revoke a seat's token, so that anyone with the players' link can claim it."""

    reply = replies.Nothing
    who: Short


class AskAnswerSeat(KeeperAsk, tag="answer_seat"):
    """Give a seat to the player who has asked for it under this code, or do not."""

    reply = replies.Nothing
    code: Short
    allow: bool


class AskReplaceLink(KeeperAsk, tag="replace_link"):
    """Revoke a link and make another. A Keeper who makes their own `token` has it if the reply is lost."""

    reply = replies.Invitation
    role: Role
    token: Annotated[str, Meta(pattern="^[A-Za-z0-9_-]+$", min_length=24, max_length=64)] | None = None
    keep: Names | None = None


class AskFights(CampaignAsk, tag="fights"):
    """This campaign's fights."""

    reply = list[replies.FightSummary]


class AskNewFight(CampaignAsk, tag="new_fight"):
    """Prepare a fight under the same rules, or a `game`'s.

    With `party`, or `who` of it, this ends and the table follows.
    """

    reply = replies.FightLink
    title: Short
    party: bool = False
    who: Names | None = None
    game: Short | None = None


class AskFork(CampaignAsk, tag="fork"):
    """Prepare a fight from this one's first `seq` entries."""

    reply = replies.FightLink
    seq: Seq


class AskPutOnTable(CampaignAsk, tag="put_on_table"):
    """Show a fight, or else this one, to the players and watchers."""

    reply = replies.Nothing
    fight: Short | None = None


class AskParty(CampaignAsk, tag="party"):
    """Those whom `bring_party` would bring, or `new_fight`, after retiring one."""

    reply = list[replies.PartyMember]
    next_fight: bool = False
    retire: Short | None = None


class AskBringParty(CampaignAsk, tag="bring_party"):
    """Bring the party, or `who` of it, into this fight, and put it on the table. The one there ends."""

    reply = replies.Nothing
    who: Names | None = None


class AskDeleteFight(CampaignAsk, tag="delete_fight"):
    """Delete a fight of this campaign, for good."""

    reply = replies.Nothing
    fight: Short


class AskRoster(KeeperAsk, tag="roster"):
    """The sheets that this campaign keeps for reuse, after saving, adding or removing some."""

    reply = replies.Roster
    save: Object | None = None
    remove: Short | None = None
    add: list[Object] = []
    replace: bool | None = None


Asks = (
    AskStory | AskStateAt | AskForms | AskOffers | AskPreview | AskOdds | AskExport
    | AskSimulate | AskSweep | AskWhatIf | AskImport | AskLinks | AskFreeSeat | AskReplaceLink
    | AskFights | AskNewFight | AskFork | AskRoster | AskStop | AskStanding | AskPing
    | AskOrphans | AskSeat | AskAnswerSeat | AskParty | AskBringParty | AskPutOnTable | AskDeleteFight
    | AskReadPack | AskWritePack | AskSentence | AskRows
)  # fmt: skip


class _FromClient(Struct, tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    pass


class Hello(_FromClient, tag="hello"):
    """The first frame. `after` and `mark` resume, and `seat` claims a seat, again if `claim` is the same."""

    token: Short
    after: Seq | None = None
    mark: Short | None = None
    seat: Short | None = None
    notices: bool = False
    claim: Annotated[str, Meta(min_length=16, max_length=ID_LENGTH)] | None = None
    seats: Annotated[list[Short], Meta(max_length=100)] = []


class CommandFrame(_FromClient, tag="command"):
    """Sent again with the same `id`, it acts once."""

    id: Id
    command: Object
    seen: Seq | None = None


class Request(_FromClient, tag="request"):
    """Asks for something outside the flow of updates."""

    id: Id
    request: Asks


class _FromServer(Struct, tag_field="type", omit_defaults=True):
    pass


class Snapshot(_FromServer, tag="snapshot"):
    """The whole state, as this role may see it."""

    seq: int
    mark: str
    fight: str
    campaign: str
    role: Role
    state: PlainState
    seat: str = ""
    seat_token: str = ""


class Update(_FromServer, tag="update"):
    """One entry of the log. `patch` is a JSON Merge Patch of the state. If `retold`, earlier ones changed."""

    seq: int
    mark: str
    events: list[PlainEvent]
    patch: Object
    retold: bool = False
    digests: list[Digest] = []
    secrets: list[int] = []


class Ack(_FromServer, tag="ack"):
    """The command is on disk."""

    id: str
    seq: int


class Refusal(_FromServer, tag="refused"):
    """Nothing was changed. `id` is empty for a hello, and for a frame that had none."""

    id: str
    code: str
    message: str


class Reply(_FromServer, tag="reply"):
    """The answer to a request, whose `ask` decides the type of `result`."""

    id: str
    result: Any


class AskedSeat(Struct):
    """A player's request for a seat that is taken."""

    name: str
    code: str


class Seats(_FromServer, tag="seats"):
    """A notice of the seats that are taken. The first also says that the client has caught up."""

    claimed: list[str]
    asked: list[AskedSeat] = []
    seat: str = ""
    table: str = ""


class Moved(_FromServer, tag="moved"):
    """A notice that the table has gone on to another fight, or that a Keeper's has been deleted."""

    link: str


FromClient = Hello | CommandFrame | Request
FromServer = Snapshot | Update | Ack | Refusal | Reply | Seats | Moved

encode = msgspec.json.Encoder().encode
