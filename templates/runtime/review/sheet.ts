// What the server and the review page agree on. The page imports this file too, so it imports nothing.

/** Hosts cache a page by its address, so the number goes up when a sheet changes its shape. */
export const PAGE_URI = 'ui://toolcast/review-1.html';
/** A sheet travels under this key of a result's `_meta`, which a host gives to the view and not to the model. */
export const SHEET_KEY = 'toolcast/review';
export const LOOK_TOOL = 'toolcast_review';
export const ACT_TOOL = 'toolcast_answer';

/** A stretch of text. A `name` is the app's text inside a sentence of the server's. */
export interface Piece {
  text: string;
  is?: 'removed' | 'added' | 'name' | undefined;
  /** The text is this moment, in milliseconds, which the page shows in the reader's time zone. */
  time?: number | undefined;
}

export interface Field {
  label: string;
  form: 'value' | 'list' | 'text';
  pieces: Piece[];
}

export interface Row {
  /** Its place in the change, by which it is left out. */
  index: number;
  kind: string;
  id?: string | undefined;
  name?: string | undefined;
  effect: 'create' | 'update' | 'delete';
  fields: Field[];
  details: Piece[][];
  cannotUndo?: string | undefined;
  canLeaveOut?: boolean | undefined;
  state?: 'undone' | 'unknown' | undefined;
}

export interface RowPage {
  rows: Row[];
  from: number;
  /** How many records fit what was asked for. */
  matches: number;
}

export interface Listed {
  changeId: string;
  time?: string | undefined;
  summary: Piece[];
  /** Those of its first records. */
  names: string[];
  records: number;
  state: string;
}

export interface Sheet {
  app: string;
  /** `preview` cannot be answered here. `closed` was a question, and ended without a change. */
  state: 'question' | 'preview' | 'running' | 'done' | 'closed' | 'history';
  /** When it was made, in milliseconds. */
  made: number;
  headline: Piece[];
  lead?: Piece[] | undefined;
  steps?: Piece[][] | undefined;
  /** The records say all that the steps do. */
  stepsRepeatRows?: boolean | undefined;
  notice?: string | undefined;
  warnings: string[];
  /** What failed or was passed over. */
  problems?: string[] | undefined;
  /** Writes were sent, but none is known to have gone through. */
  isUnsure?: boolean | undefined;
  outlook?: { text: string; isFinal: boolean } | undefined;
  /** What the server holds for this view. */
  review?: string | undefined;
  /** Approves what this sheet shows, once. */
  key?: string | undefined;
  /** Some of its records can be left out, and these were before it was asked again. */
  canLeaveOut?: boolean | undefined;
  leftOut?: number[] | undefined;
  progress?: { done: number; total: number } | undefined;
  changeId?: string | undefined;
  /** The history's word on the change, such as "partly undone". */
  standing?: string | undefined;
  wayBack?: 'Undo' | 'Redo' | undefined;
  total: number;
  page?: RowPage | undefined;
  changes?: Listed[] | undefined;
  /** The outcome for the model. `sentence` holds no text from the app, so it can be sent as the user's. */
  told?: { sentence: string; result: string } | undefined;
}

export interface Look {
  review?: string | undefined;
  change_id?: string | undefined;
  from?: number | undefined;
  find?: string | undefined;
}

export type Act =
  | { action: 'approve'; review: string; key: string; leave_out?: number[] | undefined }
  | { action: 'decline'; review: string; key: string }
  | { action: 'stop'; review: string }
  | { action: 'undo'; change_id: string };
