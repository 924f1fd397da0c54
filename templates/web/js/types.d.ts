// The shapes of the server's answers, as far as the page reads them.

type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>;
type Params = Record<string, string | number | boolean | string[] | null | undefined>;
/** Builds a screen. `left` is aborted when the user goes elsewhere. */
type Page = (about: About, address: URLSearchParams, left: AbortSignal) => Promise<Child>;

type Kind = "unit" | "building" | "faction";
type Verdict = "legal" | "illegal" | "undecided" | "unreadable";
type Game = "rout" | "pursuit";

interface Finding {
  message: string;
  severity: string;
  file?: string | null;
  line?: number | null;
  rule?: string;
  basis?: string;
  rule_text?: string;
  label?: string;
  hints?: string[];
  related?: { file: string | null; line: number | null; message: string }[];
  follows?: number;
}

interface CardSet {
  name: string;
  stamp: string;
  origin: string;
  cards: number;
  factions: { name: string; color: string | null }[];
}
interface Setting {
  key: string;
  value: string;
  choices: string[];
}
interface About {
  folder: string;
  set: CardSet;
  revisions: { revision: number; imported: string }[];
  house: Setting[];
  verbs: Record<Game, { word: string; form: string | null }[]>;
  limits: { body: number; games: number };
  errors: Finding[];
}

interface Card {
  name: string;
  kind: Kind;
  faction: string;
  cost: number;
  damage: number;
  speed: number;
  energy: number;
  tier: string | null;
  grants: string[];
  traits: string[];
  text: string;
  plays_as: string;
  flavor: string;
  formerly: string[];
  rulings: string[];
  extra: Record<string, string>;
}
interface Profile extends Card {
  read_as: string[];
  free_text: string[];
  history: { revision: number; imported: string; changes: { field: string; from: unknown; to: unknown }[] }[];
}
interface Keyword {
  name: string;
  means: string;
  reminder?: string;
}
interface Found {
  total: number;
  cards: Card[];
  keywords?: Keyword[];
  suggestions: string[];
  notes: Finding[];
}

interface Size {
  kind: Kind;
  found: number;
  required: number;
}
interface Copies {
  name: string;
  count: number;
}
interface Listed extends Copies {
  kind: Kind | null;
  card: Card | null;
}
interface Bar {
  label: string;
  units: number;
  buildings: number;
}
interface Branch {
  tier: string;
  granted_by: Copies[];
  unlocks: Copies[];
  route: { start: string; buy: string[]; cost: number } | null;
}
interface Stats {
  curve: Bar[];
  keywords: Bar[];
  mean_unit_cost: number | null;
  mean_building_cost: number | null;
  upkeep: { owed: number; produced: number };
  tree: Branch[];
  weak_points: { name: string; always: string[]; early: string[] }[];
}
interface Study {
  text: string;
  name: string;
  set: CardSet;
  listing: Listed[];
  stats: Stats | null;
  check: {
    verdict: Verdict;
    faction: string | null;
    sizes: Size[];
    violations: Finding[];
    warnings: Finding[];
    notes: Finding[];
  };
}
interface DeckFile {
  file: string;
  text: string;
}
interface DeckSummary {
  file: string;
  name: string;
  built_in: boolean;
  verdict: Verdict;
  faction?: string | null;
  sizes: Size[];
  cover: string[];
  set?: CardSet;
}
type Edit = { edit: "add" | "remove"; name: string; count: number } | { edit: "fill" };
interface Rate {
  count: number;
  of: number;
  share: number | null;
  low: number;
  high: number;
}
interface Playtest {
  games: number;
  wins: number[];
  draws: number;
  unfinished: number;
  first_player: Rate;
  rounds: { median: number } | null;
  decks: { name: string; won: Rate; cards: { name: string; bought: Rate; won: Rate }[] }[];
  ignored: { card: string; text: string }[];
  caveat: string;
}

interface Piece {
  name: string;
  label: string;
  owner: string;
  energy: number;
  full_energy: number;
  damage: number;
  speed: number;
  resources: [number, number] | null;
  banner: string | null;
  attachments: string[];
  act: string | null;
}
interface Space {
  place: string;
  building: Piece | null;
  defenders: Piece[];
  attackers: Piece[];
}
interface Player {
  name: string;
  faction: string | null;
  out: boolean;
  resources: [number, number];
  hand: number;
  known_in_hand: string[];
  deck: number;
  on_deck: string[];
  spaces: Space[];
}
interface Table {
  turn: number;
  active: string | null;
  step: string;
  clash: string | null;
  outcome: string | null;
  one_of_several: boolean;
  players: Player[];
}
interface Unit {
  name: string;
  type: string;
  suit: string;
  state: string;
  guards: boolean;
  points: number;
  at: { x: number; y: number } | null;
  pile: string;
  standing: boolean;
}
interface Army {
  name: string;
  broken: boolean;
  edge: string | null;
  hand: string[];
  playing: [string, number] | null;
  units: Unit[];
  terms: { name: string; points: number; times: number; score: number }[];
  score: number;
}
interface Battle {
  phase: string;
  table: { width: number; height: number } | null;
  armies: Army[];
  leader: string | null;
  grade: string | null;
}
interface Ruling {
  file: string;
  game: Game;
  verdict: Verdict;
  set: CardSet | null;
  errors?: Finding[];
  violations?: Finding[];
  assumptions?: Finding[];
  unread?: { card: string; text: string }[];
  notes?: Finding[];
  winner?: string | null;
  draw?: boolean;
  grade?: string | null;
  turns?: number;
  house?: Setting[];
  table?: Table | null;
  snapshot?: Battle;
  trace?: { line: number; text: string }[];
  options?: { line: string }[];
}
