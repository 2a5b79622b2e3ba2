// The data that moves along plan, check, consent, journal, send, verify and report.
import type { Exemption } from '../arguments/check.js';
import type { Caller, JsonObject, Settings, ToolListing } from '../contract.js';
import type { Context, Plan, RecordId } from '../handler.js';
import type { Described, Header } from '../journal/format.js';
import type { Journal } from '../journal/journal.js';
import type { SharedLocks } from '../locks/shared-locks.js';
import type { Subject } from '../operation.js';
import type { ReadCache } from '../reads/cache.js';
import type { ReadSetup } from '../reads/context.js';
import type { Assembled } from '../results/assemble.js';
import type { ServedCuts } from '../results/served-cuts.js';
import type { ServerDefinition, Shared, Tool } from '../tool.js';
import type { ApiRequest } from '../upstream/endpoint.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Approvals, Origin } from './approvals.js';
import type { PlannedWrite, ReplyField } from './writes.js';

/** What lasts from call to call. */
export interface ServerState {
  server: ServerDefinition;
  shared: Shared;
  settings: Settings;
  upstream: Upstream;
  cache: ReadCache | undefined;
  journal: Journal | undefined;
  locks: SharedLocks;
  /** For an app that fails when two writes overlap: held while one is on its way. */
  wire: SharedLocks | undefined;
  approvals: Approvals;
  cuts: ServedCuts;
  visibility: {
    tools: ReadonlySet<string>;
    /** False when the filters hide the tools that send this operation. */
    mayWrite(operation: string): boolean;
  };
}

/** A tool with valid arguments. */
export interface Invocation {
  listing: ToolListing;
  tool: Tool;
  /** The tool's own arguments, with defaults. */
  args: JsonObject;
  /** The same as the caller gave them. */
  given: JsonObject;
  /** As they came, with the blanks that count as left out. */
  raw: JsonObject;
}

/** One tool call from a client. */
export interface Call extends ServerState, Invocation {
  caller: Caller;
  /** On the clock of `performance.now()`. */
  startedAt: number;
  /** The arguments that the pipeline itself takes. */
  control: {
    confirmed: boolean;
    token: string | undefined;
    skip: number;
    dryRun: boolean;
    fields?: string | undefined;
  };
  origin: Origin;
  /** It is made by a script, which sees records whole. */
  uncut?: boolean;
  reads: ReadSetup;
  screen?: Screen | undefined;
  /** Checks a call of another visible tool, as if the client had made it. */
  invoke(name: string, args: JsonObject, isExempt?: Exemption): Promise<Invocation & Pick<Call, 'control'>>;
  toolNamed(name: string): Promise<Pick<Invocation, 'listing' | 'tool'>>;
}

/** The review view, on a client that shows one for this call. */
export interface Screen {
  /** The view itself made the call, at a person's click. */
  readonly isCaller: boolean;
  /** With a key, the person can answer. */
  showPlanned(description: Description, key?: string): Promise<void>;
  showEnded(change: Change, ending: Ending, report: Promise<Assembled>): Promise<void>;
  /** Shows what a tool of the history has read. */
  showRead(): Promise<void>;
}

/** Two views of the app at one moment: through the server's hooks, and for them. */
export interface Contexts {
  context: Context;
  unscoped: Context;
}

/** A write that has passed the check. */
export interface Step extends Subject {
  write: PlannedWrite;
  /** What goes out: the request after merging. */
  final: ApiRequest;
  /** It depends on an earlier write of its plan, so most of its check is still to come. */
  deferred: boolean;
  /** It changes a record that its own plan creates. */
  ofNewRecord: boolean;
  /** Its `current` is optional, and found no record. */
  isAbsent?: boolean;
}

/** Writes that belong together: once the first is sent, the rest follow. */
export interface Unit {
  id: RecordId;
  steps: Step[];
}

export interface Failure {
  id: RecordId;
  error: string;
  outcome?: 'unknown';
}

export interface Skipped {
  id: RecordId;
  reason: string;
}

/** One checked plan. A change is a list of these, sent in order. */
export interface Part {
  tool: string;
  plan: Plan;
  first: Step[];
  each: Unit[];
  last: Step[];
  steps: Step[];
  /** The entries of `each` that their policies refused. */
  refused: Failure[];
  /** The writes of earlier parts that it was planned on. It is not sent unless they went through. */
  needs: PlannedWrite[];
  /** In a script, the writes just before it. It is not sent after one has failed, but it is after one was left out. */
  follows?: PlannedWrite[];
  /** The earlier writes that change its records on the side, as a tag's rename changes what has the tag. */
  buildsOn?: PlannedWrite[];
  /** What planning read. It still holds for the very first write of a change. */
  contexts: Contexts | undefined;
}

/** A part that is planned when its turn comes, on what the parts before it have left. */
export interface LaterPart {
  units: number;
  /** What it will be, where that is known already. */
  shown?: Part | undefined;
  plan(contexts: Contexts): Promise<Part>;
}

/** A record in a description, with what a question needs besides. */
export interface Touched extends Described {
  /** Equal for two entries about one record. */
  key: string;
  /** Where to read its name, when that is not known. */
  address?: ApiRequest | undefined;
  undoNeeds?: Mention | undefined;
  /** Its fields that take the id of a record which is yet to be made. */
  awaits?: Record<string, ReplyField> | undefined;
  /** The write that does it. */
  by?: PlannedWrite | undefined;
  /** Why this cannot be undone. */
  obstacle?: string | undefined;
  /** Otherwise it is that of a write which this one would be undone with. */
  isObstacleOwn?: boolean;
}

export type Mention = Required<Pick<Described, 'kind' | 'id'>>;

/** All that a person is told of a change. Only `records` and `named` hold text from the app. */
export interface Description {
  sentences: string[];
  warnings: string[];
  outlook: string | undefined;
  records: Touched[];
  named: Record<string, string>;
  /** Other records that the sentences give by id, such as where something moves to. */
  mentioned: Mention[];
  /** The sentences after the first say nothing that the records do not. */
  onlyLists?: boolean;
  /** By a record's key, what its fields do not tell. */
  stepsByRecord?: Map<string, string[]> | undefined;
  /** Puts words in place of a script's stand-ins. */
  worded?: (text: string) => string;
  choice(): Choice;
}

/** How a person may take records out of a change. Both go by a record's `key`. */
export interface Choice {
  free: ReadonlySet<string>;
  without(keys: ReadonlySet<string>, change: Change): Promise<Change>;
}

/** What became of one part. */
export interface Sent {
  part: Part | undefined;
  succeeded: RecordId[];
  failures: Failure[];
  skipped: Skipped[];
  notAttempted: RecordId[];
  warnings: string[];
  /** The first thing that went wrong. */
  error?: unknown;
  /** `broken`: a leading write failed. `blocked`: a write that it needs did not go through. */
  state: 'sent' | 'broken' | 'blocked' | 'unsent';
}

export interface Ending {
  parts: Sent[];
  /** Why the rest was not attempted. */
  stopped: string | undefined;
  /** `change_id` and `cannot_undo`. */
  undo: JsonObject;
  /** Its id in the history, which also holds what cannot be undone. */
  storedAs?: string | undefined;
}

export interface Change {
  parts: (Part | LaterPart)[];
  /** `optional` goes ahead where nobody can answer. */
  question: 'needed' | 'optional' | 'none';
  /** What the history says of it. */
  header: Pick<Header, 'summary' | 'undoes' | 'isRedo'>;
  describe(): Promise<Description>;
  /** Result fields that hold already before anything is sent. */
  foregone: JsonObject;
  /** Throws when the change as a whole has failed. */
  report(ending: Ending, context: Context): Promise<Assembled>;
}

export function isPlanned(part: Part | LaterPart): part is Part {
  return 'steps' in part;
}

/** The writes that are known before any is sent. */
export function stepsOf({ parts }: Change): Step[] {
  return parts.flatMap((part) => (isPlanned(part) ? part : part.shown)?.steps ?? []);
}
