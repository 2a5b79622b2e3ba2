// What a handler gets from its tool's `bulk` or `text`.
import type { ContentBlock } from './contract.js';
import type { Found, IdOf, RecordId } from './finding.js';
import type { Bulk, Done, Plan, Planned } from './handler.js';
import type { Download } from './upstream/endpoint.js';

/** What a bulk change came to, as ids. */
export interface BulkOutcome<Id = RecordId> {
  matched: Id[];
  changed: Id[];
  unchanged: Id[];
  missing: Id[];
  in_trash: Id[];
}

/** What a handler can add to a declared bulk tool. */
export interface BulkOptions<Row> {
  /** Finds the records that the filters mean, in place of a declared list. */
  select?(): Promise<Row[]>;
  /** Finds the records by id, where the app has a cheaper way than one read for each. */
  lookUp?(ids: IdOf<Row>[]): Promise<Found<Row>>;
  /** One more field to set, with the writes that must come first. `says` gets the words for the records. */
  set?: { field: string; value: unknown; writes?: Planned[]; says(records: string): string } | undefined;
  /** What `select` or `lookUp` gives has every field that the change and its hooks need, so none is read again to plan. */
  showsAll?: boolean;
  /** Why a record that would change must be left out, in words that quote nothing from the app. */
  refuses?(record: Row): string | undefined;
  /** The ids of the records that have a member, or undefined where a read for each of the `chosen` costs less. */
  holders?(member: { list: string; id: RecordId }, chosen: number): Promise<IdOf<Row>[] | undefined>;
  /** Reports ids of which none exists, instead of refusing them. */
  mayFindNone?: boolean;
}

export interface BulkPlan<Row> extends Omit<Plan, 'result'> {
  each: Bulk[];
  warnings: string[];
  selected: Row[];
  result(done: Pick<Done, 'succeeded'>): BulkOutcome<IdOf<Row>>;
}

export type TextFormat = 'plain' | 'html' | 'markdown';

/** The part of a long text that a call asks for. Offsets count from the start of the whole text. */
export interface TextPart {
  text?: string;
  /** True unless `text` is the whole text. */
  partial: boolean;
  total_chars: number;
  offset?: number;
  returned_chars?: number;
  next_offset?: number | null;
  passages?: { offset: number; text: string }[];
  match_count?: number;
  hint?: string;
  outline?: { level: number; heading: string; offset: number; length: number }[];
  converted_from?: 'html';
}

/** `beside` is the rest of the result, which leaves the text less room. */
export type ReadText = (
  text: string,
  options?: { format?: TextFormat; beside?: object; isWrapped?: boolean },
) => TextPart;

export type Unreadable = 'no_text' | 'locked' | 'damaged' | 'unsupported' | 'too_large' | 'too_slow';

/** What a call gets of a file: a part of its text, a block, or the reason for neither. */
export interface FilePart extends Partial<Omit<TextPart, 'converted_from' | 'passages'>> {
  converted_from?: 'html' | 'pdf' | 'docx';
  passages?: { page?: number; offset: number; text: string }[];
  page_count?: number;
  /** Where a slice of a PDF starts. */
  page?: number;
  /** Sizes in pixels, as in 4000x3000. */
  scaled?: { from: string; to: string };
  unreadable?: Unreadable;
  block?: ContentBlock;
}

/** `uri` names a resource block. With `leavesOutBinary`, only a picture or an original becomes a block. */
export type ReadFile = (
  file: Download,
  options?: { beside?: object; uri?: string; leavesOutBinary?: boolean },
) => Promise<FilePart>;
