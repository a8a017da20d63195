// The shapes on the wire. Do not edit: `make protocol` writes this.

declare namespace Wire {
  type FromClient = Hello | CommandFrame | Request;
  type FromServer = Snapshot | Update | Ack | Refusal | Reply | Seats | Moved;
  /** By `ask`, the `result` of its reply. */
  type Replies = {
    story: StoryPage;
    state_at: PastState;
    forms: Forms;
    offers: Array<Offer>;
    preview: Preview;
    odds: Odds;
    export: ExportPage;
    simulate: Simulation;
    sweep: Sweep;
    what_if: WhatIf;
    import: ImportPreview;
    links: Invitation;
    free_seat: Nothing;
    replace_link: Invitation;
    fights: Array<FightSummary>;
    new_fight: FightLink;
    fork: FightLink;
    roster: Roster;
    stop: Nothing;
    standing: Record<string, any>;
    ping: Nothing;
    orphans: Orphans;
    ask_seat: SeatTicket;
    answer_seat: Nothing;
    party: Array<PartyMember>;
    bring_party: Nothing;
    put_on_table: Nothing;
    delete_fight: Nothing;
    read_pack: PackPreview;
    write_pack: ExportPage;
    sentence: Sentence;
    rows: Array<Record<string, any>>;
  };
  /** The first frame. `after` and `mark` resume, and `seat` claims a seat, again if `claim` is the same. */
  type Hello = {
    type: "hello";
    token: string;
    after?: number | null;
    mark?: string | null;
    seat?: string | null;
    notices?: boolean;
    claim?: string | null;
    seats?: Array<string>;
  };
  /** Sent again with the same `id`, it acts once. */
  type CommandFrame = {
    type: "command";
    id: string;
    command: Record<string, any>;
    seen?: number | null;
  };
  /** Asks for something outside the flow of updates. */
  type Request = {
    type: "request";
    id: string;
    request: AskStory | AskStateAt | AskForms | AskOffers | AskPreview | AskOdds | AskExport | AskSimulate | AskSweep | AskWhatIf | AskImport | AskLinks | AskFreeSeat | AskReplaceLink | AskFights | AskNewFight | AskFork | AskRoster | AskStop | AskStanding | AskPing | AskOrphans | AskSeat | AskAnswerSeat | AskParty | AskBringParty | AskPutOnTable | AskDeleteFight | AskReadPack | AskWritePack | AskSentence | AskRows;
  };
  /** The entries before a seq, oldest first. */
  type AskStory = {
    ask: "story";
    before?: number | null;
    limit?: number;
  };
  /** The state just after an entry. */
  type AskStateAt = {
    ask: "state_at";
    seq: number;
  };
  /** What the rules in force declare: commands, keys and tables. */
  type AskForms = {
    ask: "forms";
  };
  /** The actions open to a combatant. */
  type AskOffers = {
    ask: "offers";
    who: string;
  };
  /** What a command would need to roll, or why it would be refused. */
  type AskPreview = {
    ask: "preview";
    command: Record<string, any>;
  };
  /** The odds of a command. The Keeper can have them as they would be after a change of `rules`. */
  type AskOdds = {
    ask: "odds";
    command: Record<string, any>;
    rules?: Record<string, any> | null;
  };
  /** One page of the log or of a recap. `start` is the `next` of the page before. */
  type AskExport = {
    ask: "export";
    format?: "log" | "recap";
    audience?: "keeper" | "table" | null;
    start?: string | 0 | null;
  };
  /** Fight it out many times, from the present state or that after the entry `seq`. */
  type AskSimulate = {
    ask: "simulate";
    with?: Array<string>;
    without?: Array<string>;
    set?: Record<string, any>;
    packs?: Array<Record<string, any>>;
    runs?: number;
    tactics?: Record<string, any>;
    seq?: number | null;
  };
  /** Simulate for each value of a number on a sheet, or `only` for the one of that index. */
  type AskSweep = {
    ask: "sweep";
    with?: Array<string>;
    without?: Array<string>;
    set?: Record<string, any>;
    packs?: Array<Record<string, any>>;
    runs?: number;
    tactics?: Record<string, any>;
    seq?: number | null;
    vary: string;
    only?: number | null;
  };
  /** The same commands and dice under other rules. With `throughout`, no rule changes in mid-fight. */
  type AskWhatIf = {
    ask: "what_if";
    with?: Array<string>;
    without?: Array<string>;
    set?: Record<string, any>;
    packs?: Array<Record<string, any>>;
    throughout?: boolean;
  };
  /** Read stat blocks or a character file. Nobody joins the fight. */
  type AskImport = {
    ask: "import";
    text: string;
    filename?: string;
    edition?: string | number | null;
  };
  /** The three links, and the players' QR code. */
  type AskLinks = {
    ask: "links";
  };
  /** Revoke a seat's token, so that anyone with the players' link can claim it. */
  type AskFreeSeat = {
    ask: "free_seat";
    who: string;
  };
  /** Revoke a link and make another. A Keeper who makes their own `token` has it if the reply is lost. */
  type AskReplaceLink = {
    ask: "replace_link";
    role: "keeper" | "player" | "watcher";
    token?: string | null;
    keep?: Array<string> | null;
  };
  /** This campaign's fights. */
  type AskFights = {
    ask: "fights";
  };
  /** Prepare a fight under the same rules, or a `game`'s. With `party`, or `who` of it, this ends and the table follows. */
  type AskNewFight = {
    ask: "new_fight";
    title: string;
    party?: boolean;
    who?: Array<string> | null;
    game?: string | null;
  };
  /** Prepare a fight from this one's first `seq` entries. */
  type AskFork = {
    ask: "fork";
    seq: number;
  };
  /** The sheets that this campaign keeps for reuse, after saving, adding or removing some. */
  type AskRoster = {
    ask: "roster";
    save?: Record<string, any> | null;
    remove?: string | null;
    add?: Array<Record<string, any>>;
    replace?: boolean | null;
  };
  /** Give up the long request with this `id`, if it is still unanswered. */
  type AskStop = {
    ask: "stop";
    id: string;
  };
  /** The figures of a combatant that an `edit` can set in `now`, as they stand. */
  type AskStanding = {
    ask: "standing";
    who: string;
  };
  /** Nothing, at once. A page has no other way to tell a quiet table from a dead link. */
  type AskPing = {
    ask: "ping";
  };
  /** The keys on a combatant's sheet whose rule is no longer installed. */
  type AskOrphans = {
    ask: "orphans";
    who: string;
  };
  /** Ask the Keeper for a seat that is taken. */
  type AskSeat = {
    ask: "ask_seat";
    who: string;
  };
  /** Give a seat to the player who has asked for it under this code, or do not. */
  type AskAnswerSeat = {
    ask: "answer_seat";
    code: string;
    allow: boolean;
  };
  /** Those whom `bring_party` would bring, or `new_fight`, after retiring one. */
  type AskParty = {
    ask: "party";
    next_fight?: boolean;
    retire?: string | null;
  };
  /** Bring the party, or `who` of it, into this fight, and put it on the table. The one there ends. */
  type AskBringParty = {
    ask: "bring_party";
    who?: Array<string> | null;
  };
  /** Show a fight, or else this one, to the players and watchers. */
  type AskPutOnTable = {
    ask: "put_on_table";
    fight?: string | null;
  };
  /** Delete a fight of this campaign, for good. */
  type AskDeleteFight = {
    ask: "delete_fight";
    fight: string;
  };
  /** Read a pack's file, and say what adopting it would do. Nothing changes. */
  type AskReadPack = {
    ask: "read_pack";
    text: string;
    filename?: string;
  };
  /** A `pack` as a file called `name`. With none, it is the rules and rows that are in no pack. With `everything`, it is all that the fight plays by. A `handout` is in Markdown, for the players. */
  type AskWritePack = {
    ask: "write_pack";
    pack?: string | null;
    everything?: boolean;
    name?: string | null;
    about?: string | null;
    handout?: boolean;
  };
  /** A written rule in words, or what is wrong with it. It may name the rows of these `tables` too. */
  type AskSentence = {
    ask: "sentence";
    rule: Record<string, any>;
    tables?: Record<string, Array<Record<string, any>>>;
  };
  /** Read rows from a spreadsheet, for a table or for the list under a `key` of its rows. */
  type AskRows = {
    ask: "rows";
    table: string;
    text: string;
    key?: string | null;
  };
  /** The whole state, as this role may see it. */
  type Snapshot = {
    type: "snapshot";
    seq: number;
    mark: string;
    fight: string;
    campaign: string;
    role: "keeper" | "player" | "watcher";
    state: StateView;
    seat?: string;
    seat_token?: string;
  };
  /** One entry of the log. `patch` is a JSON Merge Patch of the state. If `retold`, earlier ones changed. */
  type Update = {
    type: "update";
    seq: number;
    mark: string;
    events: Array<EventView>;
    patch: Record<string, any>;
    retold?: boolean;
    digests?: Array<Digest>;
    secrets?: Array<number>;
  };
  /** One line that stands for several events of an entry, which it `covers` by their places in it. */
  type Digest = {
    line: string;
    covers: Array<number>;
  };
  /** The command is on disk. */
  type Ack = {
    type: "ack";
    id: string;
    seq: number;
  };
  /** Nothing was changed. `id` is empty for a hello, and for a frame that had none. */
  type Refusal = {
    type: "refused";
    id: string;
    code: string;
    message: string;
  };
  /** The answer to a request, whose `ask` decides the type of `result`. */
  type Reply = {
    type: "reply";
    id: string;
    result: any;
  };
  /** A notice of the seats that are taken. The first also says that the client has caught up. */
  type Seats = {
    type: "seats";
    claimed: Array<string>;
    asked?: Array<AskedSeat>;
    seat?: string;
    table?: string;
  };
  /** A player's request for a seat that is taken. */
  type AskedSeat = {
    name: string;
    code: string;
  };
  /** A notice that the table has gone on to another fight, or that a Keeper's has been deleted. */
  type Moved = {
    type: "moved";
    link: string;
  };
  /** Oldest first, with whether there are `more` before them. */
  type StoryPage = {
    entries: Array<StoryEntry>;
    more: boolean;
  };
  /** One that is `struck` has been undone. `secrets` has the places of the events that the table lacks. */
  type StoryEntry = {
    seq: number;
    events: Array<EventView>;
    struck: boolean;
    digests?: Array<Digest>;
    secrets?: Array<number>;
  };
  type PastState = {
    seq: number;
    state: StateView;
  };
  /** `keys` has, by place, a schema from each rule that is on. Only the Keeper gets `rules`. */
  type Forms = {
    rules: Array<RuleForm>;
    commands: Record<string, CommandForm>;
    keys: Record<string, Record<string, Record<string, any>>>;
    tables: Record<string, TableForm>;
    outcomes: Record<string, OutcomeForm>;
    effects: Array<string>;
    dormant: Array<string>;
    shortcuts: Array<ShortcutForm>;
    counters: Array<Counter>;
    words: Record<string, Array<string>>;
    figures: Record<string, FigureForm>;
    games: Array<GameForm>;
    writing: Writing;
  };
  /** An installed rule, whether or not it is on. */
  type RuleForm = {
    name: string;
    summary: string;
    version: string;
    role: string;
    needs: Array<string>;
    meets: Array<string>;
    options: Record<string, any>;
    tables: Array<string>;
    is_game: boolean;
  };
  type CommandForm = {
    rule: string;
    players: "any_time" | "never" | "on_turn";
    schema: Record<string, any>;
  };
  /** Only the Keeper gets the `schema` of a row, and each row in `words` where some have lists in them. */
  type TableForm = {
    group: string;
    rows: Array<Record<string, any>>;
    noun: string;
    schema?: Record<string, any>;
    words?: Array<Array<string>>;
    variant?: string;
    starts?: boolean;
  };
  type OutcomeForm = {
    schema: Record<string, any>;
    sentence: Array<string>;
    asides: Array<string>;
  };
  type ShortcutForm = {
    command: string;
    key: string;
    place: string;
  };
  /** A counter that clients show, and that a fight file can `[expect]` by its name. */
  type Counter = {
    name: string;
    label: string;
    harm?: boolean;
    on_card?: boolean;
  };
  type FigureForm = {
    label: string;
    unit: string;
  };
  /** `rules` are those that are on in it, or would be if their needs were met. */
  type GameForm = {
    name: string;
    label: string;
    rules: Array<string>;
    options: Record<string, Record<string, any>>;
  };
  /** `shipped` has the packs that come with the installed rules. `edition` is the game's. `cost` has the schemas of the keys that say what a power costs. */
  type Writing = {
    occasions?: Array<OccasionForm>;
    rules?: Array<WrittenForm>;
    packs?: Array<PackForm>;
    shipped?: Array<PackPreview>;
    edition?: string | number | null;
    cost?: Array<Record<string, any>>;
  };
  /** `key` is the one that names it in a rule: `change`, `on` or `power`. */
  type OccasionForm = {
    key: string;
    name: string;
    says: string;
    note: string;
    facts: Array<FactForm>;
  };
  /** `says` has the words before the value or, for a truth, those for true and for false. In those, {name} is the name that a fact `takes_name` at the end of its key. */
  type FactForm = {
    key: string;
    kind: "number" | "truth" | "word";
    says: Array<string>;
    whose?: string;
    choices?: Array<string>;
    suggesting?: Array<string>;
    takes_name?: boolean;
  };
  /** `rule` is as a `rules` command takes it. */
  type WrittenForm = {
    rule: Record<string, any>;
    sentence: string;
  };
  type PackForm = {
    name: string;
    about: string;
  };
  /** `pack` is for the `packs` of a `rules` command, and `sheets` for the roster. */
  type PackPreview = {
    name: string;
    about: string;
    provisions: Array<Provision>;
    pack: Record<string, any>;
    sheets: Array<Record<string, any>>;
  };
  /** One thing that a pack does. */
  type Provision = {
    name: string;
    text: string;
    details?: Array<string>;
  };
  /** A button: `command` lacks only `who`, and `target` if it is `aimed`. A key that the command gives, even as None, is left out of the form beside the button. */
  type Offer = {
    label: string;
    command: Record<string, any>;
    aimed?: boolean;
    detail?: string;
    presets?: Record<string, Array<Preset>>;
    helps?: boolean;
    rank?: number | null;
    left?: number | null;
    group?: string;
    quiet?: boolean;
    place?: "actor" | "dossier";
    follows?: string;
    targets?: Record<string, string>;
  };
  /** A value that one tap gives a field, such as a range band. */
  type Preset = {
    label: string;
    value: any;
  };
  type Preview = {
    totals: Array<PreviewTotal>;
  };
  /** A number that a roll would be judged by, such as the chance. `who` rolls, if the actor does not. */
  type PreviewTotal = {
    name: string;
    value: number;
    terms: Array<[string, string]>;
    who?: string;
  };
  /** `figures`, `charts` and `notes` say the rest again, ready to show. */
  type Odds = {
    exact: boolean;
    hit: number;
    mean_damage: number;
    damage: Record<string, number>;
    conditions: Record<string, number>;
    drop: number;
    kill: number;
    target: string;
    runs: number;
    margin: number;
    stand_in: boolean;
    figures: Array<Statistic>;
    charts: Array<Chart>;
    notes: Array<string>;
    risk?: Risk | null;
  };
  type Statistic = {
    label: string;
    estimate: Estimate;
  };
  /** A figure within its 95 percent interval, which for an exact figure has no width. */
  type Estimate = {
    value: number;
    low: number;
    high: number;
    text: string;
    interval?: string;
  };
  type Chart = {
    title: string;
    bars: Array<Bar>;
  };
  /** `height` is 1 for the tallest bar of its chart. `or_more` is the chance of this bar or a later one. */
  type Bar = {
    label: string;
    chance: number;
    height: number;
    text: string;
    or_more: string;
  };
  /** What may come back on whoever acts. */
  type Risk = {
    who: string;
    hit: number;
    mean_damage: number;
    drop: number;
    figures: Array<Statistic>;
  };
  /** The last has no `next`. */
  type ExportPage = {
    text: string;
    next?: string;
  };
  /** With rules flags, this is the fight under them, and `baseline` is the same fight without. */
  type Simulation = {
    runs: number;
    attacks: number;
    wins: Record<string, number>;
    stalemate: number;
    loses_investigator: number;
    complete: boolean;
    rules: Array<string>;
    compared: string;
    tactics: Record<string, any>;
    sides: Record<string, Array<string>>;
    matchup: string;
    headline: Array<Statistic>;
    outcomes: Array<Outcome>;
    combatants: Array<Fate>;
    costs: Record<string, Estimate>;
    rounds: Estimate;
    rounds_chart: Array<Bar>;
    notes: Array<string>;
    baseline?: Simulation | null;
  };
  /** `kind` is "win", "stalemate" or "draw". `shift` is the change from the baseline, if there is one. */
  type Outcome = {
    kind: string;
    side: string;
    label: string;
    chance: Estimate;
    shift: Estimate | null;
  };
  /** How someone ends the fight: out of it, dying or dead, or gone. `costs` are means, by label. */
  type Fate = {
    name: string;
    side: string;
    down: Estimate;
    killed: Estimate;
    fled: Estimate;
    costs: Record<string, Estimate>;
  };
  /** `sweep` has a point for each of the `values`, unless it was stopped or only one was asked for. */
  type Sweep = {
    vary: string;
    values: Array<number>;
    sweep: Array<Point>;
  };
  type Point = {
    runs: number;
    attacks: number;
    wins: Record<string, number>;
    stalemate: number;
    loses_investigator: number;
    complete: boolean;
    rules: Array<string>;
    compared: string;
    tactics: Record<string, any>;
    sides: Record<string, Array<string>>;
    matchup: string;
    headline: Array<Statistic>;
    outcomes: Array<Outcome>;
    combatants: Array<Fate>;
    costs: Record<string, Estimate>;
    rounds: Estimate;
    rounds_chart: Array<Bar>;
    notes: Array<string>;
    baseline?: Simulation | null;
    value: number;
  };
  type WhatIf = {
    original_rules: Array<string>;
    other_rules: Array<string>;
    compared: string;
    parts_at: number | null;
    summary: string;
    combatants: Array<Comparison>;
    moments: Array<Moment>;
    more: number;
    skipped: number;
  };
  /** How someone ends up. None is for a fight that they are not in. */
  type Comparison = {
    name: string;
    original: Health | null;
    other: Health | null;
    differs: boolean;
  };
  type Health = {
    hp: number;
    max_hp: number;
    conditions: Array<string>;
    text: string;
  };
  /** An entry told both ways. If its command makes no sense under the other rules, `skipped` says why. */
  type Moment = {
    seq: number;
    original: Array<Line>;
    other: Array<Line>;
    skipped: string | null;
  };
  type Line = {
    text: string;
    working?: boolean;
  };
  type ImportPreview = {
    combatants: Array<Imported>;
  };
  /** A sheet that `join` accepts, how it was read, and what could only be kept in its notes. */
  type Imported = {
    sheet: Record<string, any>;
    remarks: Array<string>;
    not_understood: Array<string>;
    source?: Array<Stretch>;
  };
  /** A piece of the text. Its `use` is what it gave, `note`, `unused`, or nothing if it has no word. */
  type Stretch = {
    text: string;
    use?: string;
  };
  /** `qr` is the players' link, in rows of 0 and 1. `seats` names those that are taken. */
  type Invitation = {
    keeper: string;
    player: string;
    watcher: string;
    qr: Array<string>;
    loopback: boolean;
    lan_command: string;
    seats: Array<string>;
  };
  type Nothing = {
  };
  /** `played` is in Unix seconds, and `origin` is empty unless it is a fork. */
  type FightSummary = {
    id: string;
    title: string;
    ended: boolean;
    round: number;
    link: string;
    on_table: boolean;
    played: number;
    origin: string;
  };
  type FightLink = {
    link: string;
  };
  /** `orphans` has, by name, those of the `sheets` from which keys were left out. */
  type Roster = {
    sheets: Array<Record<string, any>>;
    orphans?: Record<string, WholeSheet>;
    saved?: Array<string>;
  };
  /** A sheet with the `keys` that no installed rule declares. */
  type WholeSheet = {
    keys: Array<string>;
    sheet: Record<string, any>;
  };
  /** The `keys` that no installed rule declares, and the `sheet` of an `edit` that removes them. */
  type Orphans = {
    keys: Array<string>;
    sheet: Record<string, any>;
  };
  /** The `token` works once the Keeper allows the `code`. */
  type SeatTicket = {
    code: string;
    token: string;
  };
  /** Someone is `here` already, or `replaces` a namesake who is, or neither. */
  type PartyMember = {
    name: string;
    side: string;
    hp: number;
    max_hp: number;
    conditions: Array<string>;
    here: boolean;
    replaces: boolean;
  };
  type Sentence = {
    text: string;
  };
  /** A fight at one moment. Only the Keeper's has `faults` or `damage`. */
  type StateView = {
    title: string;
    ended: boolean;
    round: number;
    rules: Array<string>;
    options: Record<string, Record<string, any>>;
    order: Array<string>;
    acted: Array<string>;
    combatants: Record<string, Card>;
    turn?: string;
    question?: QuestionView;
    faults?: Array<string>;
    damage?: string;
  };
  /** The table gets only the `id`, unless the question is for an investigator. */
  type QuestionView = {
    id: number;
    text?: string;
    choices?: Array<Choice>;
    who?: string;
    seat?: string;
    own?: boolean;
    dice?: DiceView;
  };
  type Choice = {
    value: string;
    label: string;
    chance?: number | null;
    detail?: string;
  };
  /** Real dice to roll. `readings` has in words what each number that they can show comes to. */
  type DiceView = {
    kind: string;
    low: number;
    high: number;
    readings: Record<string, string>;
  };
  /** A combatant. Of a closed sheet, the table gets only the first five keys. Any other key is a counter. */
  type Card = {
    id: string;
    name: string;
    health: string;
    conditions: Array<string>;
    marker?: Marker;
    hp?: number;
    max_hp?: number;
    side?: string;
    hidden?: boolean;
    sheet?: Record<string, any>;
    effects?: Array<EffectView>;
    state?: Record<string, any>;
    panels?: Record<string, Array<Meter | Badges | Rows | BodyMap | Scores | Marker>>;
  } & Record<string, number>;
  /** Where the combatant's token stands on the strip. The table sees it even of a closed sheet. */
  type Marker = {
    kind: "marker";
    label: string;
    value: number;
  };
  /** One with no `rounds` lasts until it is ended. */
  type EffectView = {
    name: string;
    rule: string;
    rounds?: number;
  };
  type Meter = {
    kind: "meter";
    label: string;
    value: number;
    most: number;
    harm?: boolean;
  };
  type Badges = {
    kind: "badges";
    label: string;
    items: Array<string>;
  };
  type Rows = {
    kind: "rows";
    label: string;
    rows: Array<[string, string | number]>;
  };
  /** A figure at each location. Clients draw all of a combatant's maps on one body. */
  type BodyMap = {
    kind: "body";
    label: string;
    spots: Record<string, number>;
    harm?: boolean;
  };
  /** Short figures, side by side at the head of a dossier. */
  type Scores = {
    kind: "scores";
    label: string;
    scores: Array<[string, string | number]>;
    captions?: Record<string, string>;
  };
  /** Something that happened. Any other key is a field of its type, and `ids` and `terms` are by field. */
  type EventView = {
    type: string;
    rule: string;
    style: "lead" | "result" | "working";
    line: string;
    ids?: Record<string, string>;
    terms?: Record<string, Array<[string, string]>>;
  } & Record<string, any>;
}
