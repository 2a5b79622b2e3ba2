/** What may leave of a value. A name refers to the server's table, so that shapes can be recursive. */
export type Shape = string | Rules;
export type Shapes = Readonly<Record<string, Rules>>;

export interface Rules {
  /** An allowlist: nothing else leaves. A path is short for `{ to: path }`. */
  only?: (string | Field)[];
  hide?: string[];
  fields?: Record<string, Shape>;
  /** For the fields that `fields` does not name. */
  rest?: Shape;
  /** An object may be any of several schemas, so it must pass them all. */
  all?: Shape[];
  items?: Shape;
}

export interface Field {
  to: string;
  from?: string;
  shape?: Shape;
  cutInLists?: number;
  inLists?: false;
  isSet?: boolean;
  except?: unknown[];
}
