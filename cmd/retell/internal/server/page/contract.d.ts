// The JSON that the page reads and sends, as far as it uses it. schema/openapi.json has all of it.

export type Json = string | number | boolean | null | Json[] | { [name: string]: Json };
export type Args = { [name: string]: Json };
export type Ref = { id: string; name: string };

export type Die = {
  sides: number;
  face: number;
  source: 'entered' | 'host' | 'cut';
  dropped?: boolean;
  minus?: boolean;
  fate?: boolean;
};
export type Pool = { label: string; dice: Die[] };

/** A stored event. Only the first of a move has a command, and only one with cut dice has a cut. */
export type Body = {
  seq: number;
  by: string;
  type: string;
  data: Args;
  command?: { name: string; args: Args };
  cut?: { seed: string; nonce: string; next: string };
};

export type Sheet = Ref & { status: 'active' | 'out' | 'retired' | 'overcome' };
export type SheetField = {
  key: string;
  label: string;
  noun: string;
  group?: string;
  kind: 'number' | 'gauge' | 'list' | 'text' | 'badge';
  number?: number;
  max?: number;
  text?: string;
  items?: string[];
  used?: string[];
  mood?: string;
  lasting?: boolean;
  brief?: boolean;
  main?: boolean;
};
/** A character or an NPC, of any game. */
export type Member = Sheet & {
  player?: string;
  pronouns?: string;
  about?: string;
  npc?: boolean;
  waits?: string;
  fields: SheetField[];
};
export type Track = Ref & { kind: string; boxes: number; marked: number; text?: string };

/** A move to make next, with those of its arguments that are known. */
export type Step = { command: string; args?: Args };
export type Fault = { code: string; message: string; cause?: string; advice?: string; field?: string; steps?: Step[] };
export type Owed = { id: string; text: string; step: Step };
export type Game = {
  title: string;
  session: { number: number; title: string; open: boolean; scene: { number: number; title?: string; open: boolean } };
  characters: Sheet[];
  tracks: Track[];
  owed: Owed[];
};

/** A move that the rules allow this seat, with the roll that it follows. A whole one needs no form. */
export type Offer = {
  command: string;
  on: Ref;
  after?: string;
  event?: number;
  deed: string;
  whole?: boolean;
  earned?: string;
  again?: Args;
};
export type Offering = {
  command: string;
  title: string;
  subject?: string;
  number?: string;
  steps?: boolean;
  column?: string;
  mine?: boolean;
  roll?: boolean;
  due?: boolean;
};
export type Shelf = { title: string; commands: string[] };

/** The value of a field, as it would be typed. */
export type Words = string[];
export type Field = {
  key: string;
  label: string;
  kind: string;
  list?: boolean;
  required?: boolean;
  subject?: boolean;
  prose?: boolean;
  choices?: { value: string; label: string; note?: string }[];
  pair?: string[];
  value: Words;
  now?: string;
  hint?: string;
  advice?: string;
  focus?: boolean;
  long?: boolean;
  beside?: boolean;
  group?: string;
  section?: string;
  fold?: string;
  kept?: boolean;
  remedy?: boolean;
};
export type Form = {
  title: string;
  button: string;
  blocked?: string;
  notices: { text: string; step?: Step }[];
  fields: Field[];
  fixed: string[];
  implied?: Args;
  advice?: string;
  rehearsed?: boolean;
  dice?: Forecast & {
    keys: string[];
    usual?: boolean;
    draw?: string;
    advice?: string;
    listed?: string;
    later?: boolean;
  };
  refusal?: Fault;
};
export type NewGame = { rules: string; title: string; fields: Field[] };

export type TurnButton = { label: string; command: string; args: Args; whole?: boolean; sides?: number[] };
export type Turn = { who: Ref; title: string; lines: string[]; odds?: string; yours?: boolean; buttons?: TurnButton[] };

export type Seat = Ref & { role: 'gm' | 'player' | 'spectator'; characters: string[] };
export type Status = {
  campaign: string;
  key: string;
  head: number;
  tip: number;
  game: Game;
  disputes: Dispute[];
  seat: Seat;
  commitment?: string;
  checkpoint: string;
  sheets?: Member[];
  moves: Offering[];
  outcomes: Record<string, string>;
  offers: Offer[];
  turns: Turn[];
};

export type Line = {
  text: string;
  mood?: 'good' | 'mixed' | 'bad' | 'aside';
  concludes?: boolean;
  pools?: Pool[];
  track?: { name: string; kind: string; boxes: number; from: number; marked: number; note: string };
};
export type Entry = {
  event: number;
  move: number;
  title: string;
  outcome?: string;
  meaning?: string;
  lines: Line[];
  command: string;
  args: Args;
  type: string;
  time: string;
  by: Ref;
  table?: boolean;
  original?: number;
  rewound?: boolean;
  struck?: boolean;
  strikable?: boolean;
  amends?: boolean;
  rulings?: string[];
  secret?: boolean;
  wording?: string;
  asks?: string;
  then?: { roll: number; text: string; spans?: Span[] };
  spans?: Span[];
};
/** A name in a text, or a word that was looked for. */
export type Span = { start: number; end: number; name?: string; found?: boolean };
export type Hit = {
  event: number;
  session: number;
  between?: boolean;
  scene: number;
  session_title?: string;
  scene_title?: string;
  date: string;
  text: string;
  roll?: number;
  starred?: boolean;
  struck?: boolean;
  secret?: boolean;
  spans?: Span[];
};
/** A person, a place, a thing, a thread or a character. */
export type Known = {
  name: string;
  kind: string;
  aka?: string[];
  lines?: { event?: number; text: string; secret?: boolean }[];
  event?: number;
  closed?: number;
  how?: string;
  secret?: boolean;
};
export type Feed = { moves: Entry[]; before?: number };

export type Change = { subject: string; text: string };
export type Invitation = { seat: string; name: string; token: string; link: string; qr?: string[] };
export type MoveRequest = {
  command: string;
  args: Args;
  key?: string;
  commitment?: string;
  nonce?: string;
  dry_run?: boolean;
  cautious?: boolean;
};
export type Moved = {
  events: string[];
  cards: Entry[];
  changes: Change[];
  dropped: { event: number; summary: string; reason: string }[];
  repeated?: boolean;
  undrawn?: boolean;
  invitation?: Invitation;
  dispute?: Dispute;
};

export type Chances = {
  pools: string;
  order: string[];
  outcomes: Record<string, number>;
  total: number;
  percent: Record<string, string>;
};
export type Forecast = { pools: { label: string; sides: number[] }[]; odds?: Chances };

type Stretch = { number: number; title: string; start: number; end: number };
export type Points = {
  sessions: (Stretch & { open: boolean; scenes: Stretch[] })[];
  before?: number;
  bookmarks: { name: string; move: number }[];
};

export type Mention = { event: number; text: string };
export type Moves = { moves: Mention[]; more: boolean; copies: number };
export type Timeline = {
  current: boolean;
  first: Mention;
  tip: Mention;
  parent?: number;
  fork?: Mention;
  text?: string;
};

type Ripple = Mention & { effects: string[] };
export type Dispute = {
  event: number;
  move: number;
  title: string;
  lines: string[];
  reason: string;
  status: 'open' | 'stands' | 'upheld';
  corrects?: boolean;
  if_upheld?: { otherwise: Ripple[]; dropped: Ripple[]; changes: Change[] };
};

export type Audit = {
  event: number;
  verdict: 'stands' | 'taken_back' | 'replaced' | 'unsound';
  headline: string;
  title: string;
  setting: string;
  disputes: Dispute[];
  notes: { event: number; text: string; plain?: string; step?: Step }[];
  rows: { label: string; text: string; plain?: string; faces?: string }[];
  pools: Pool[];
  odds?: Chances;
};

export type Prose = { plain: string; spans: { kind: string; text: string }[] };
export type Chart = {
  title: string;
  good: string;
  bad: string;
  top: number;
  moves: number;
  points: { move: number; good: number; bad: number }[];
  marks: { move: number; number: number; title?: string }[];
};
export type Wording = { event: number; text: string };
export type Beat = {
  text: Prose;
  detail?: string;
  key?: boolean;
  events: number[];
  left_out?: 'cut' | 'aside' | 'struck';
  starred?: number;
  wordings?: Wording[];
};
export type Chapter = {
  number: number;
  heading: string;
  date?: string;
  cast: Ref[];
  summary?: Prose;
  footnote?: Prose;
  written?: Wording;
  scenes: { heading?: string; number?: number; beats: Beat[] }[];
  standing?: {
    tracks: (Ref & {
      kind: string;
      text?: string;
      boxes: number;
      marked: { from: number; to: number };
      new?: boolean;
      carried?: number;
    })[];
    characters: { text: Prose }[];
    owed: Prose[];
    threads: Prose[];
    met?: Prose[];
    settled?: Prose[];
    charts?: Chart[];
  };
};

export type Tally = {
  sides: number;
  source?: Die['source'];
  count: number;
  faces: number[];
  mean: number;
  p: number;
  enough: boolean;
};
export type Outcomes = { kind: string; rolls: number; counts: { outcome: string; count: number; expected: number }[] };
export type Stats = {
  headline: string;
  remarks: string[];
  dice: Tally[];
  outcomes: Outcomes[];
  rollers: (Ref & { dice: Tally[]; outcomes: Outcomes[] })[];
};

/** What each reading answers. */
export type Readings = {
  status: Status;
  menu: { shelves: Shelf[] };
  feed: Feed;
  disputes: { disputes: Dispute[] };
  points: Points;
  find: { hits: Hit[]; before?: number };
  entries: { entries: Known[] };
  diff: { lost: Moves; gained: Moves };
  timelines: { timelines: Timeline[]; earlier: number };
  seats: { seats: Seat[] };
  stats: Stats;
  recap: { sessions: Chapter[] };
  consistency: { checkpoint: string; proof: string[] };
  [audit: `audit/${string}`]: Audit;
};

/** What each route that takes a body answers. */
export type Posts = { form: Form; moves: Moved };

export type Hosted = { campaign: string; title: string; file: string; sessions: number; played: string };
export type Hosting = {
  folder: string;
  campaigns: Hosted[];
  skipped: { file: string; cause: string }[];
  local: string;
  lan?: string;
  public?: string;
  qr?: string[];
};
