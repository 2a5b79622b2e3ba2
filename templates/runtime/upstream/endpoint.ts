import type { ErrorKind } from '../errors.js';

export type Effect = 'read' | 'create' | 'update' | 'delete';
export type JsonType = 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null';

/** One call's values, by where they go and under their wire names. */
export interface ApiRequest {
  path?: Record<string, unknown>;
  query?: Record<string, unknown>;
  header?: Record<string, unknown>;
  cookie?: Record<string, unknown>;
  body?: unknown;
}

/** A file to send. It is plain JSON, so that a plan can be compared and journaled. */
export interface Upload {
  filename: string;
  data_base64: string;
  mime?: string;
}

/** A reply that is not JSON. */
export interface Download {
  bytes: Uint8Array;
  /** The Content-Type as sent, with its parameters; empty when there was none. */
  contentType: string;
  /** A stream that had not ended. These are its whole events so far. */
  partial?: true;
}

/** A success's status, and those of its headers that matter to a caller, by lower-case name. */
export interface ReplyHead {
  status: number;
  headers: Record<string, string>;
  /** The size of its body. */
  bytes: number;
}

export interface Answer {
  reply: unknown;
  head?: ReplyHead | undefined;
}

export interface Encoding {
  style?:
    | 'simple'
    | 'label'
    | 'matrix'
    | 'form'
    | 'spaceDelimited'
    | 'pipeDelimited'
    | 'deepObject'
    | 'cookie';
  explode?: boolean;
  allowReserved?: boolean;
  /** The value is sent in this media type (a parameter's `content`, a part's `contentType`). */
  contentType?: string;
}

/** Gives a reply its real meaning. Every condition that is present must hold; the first match wins. */
export interface ErrorRule {
  /** Absent: any failing status. `200` stands for every success, for failures that arrive as one. */
  status?: number;
  /** Text that the app's message holds, in any case. */
  contains?: string;
  /** The payload, inside its envelope, is exactly this. */
  equals?: string | number | boolean | null;
  kind: ErrorKind;
  /** Replaces the app's words and the standard advice. */
  say?: string;
}

/** What the spec says about one operation on the wire. */
export interface Endpoint {
  id: string;
  method: string;
  path: string;
  /** Only a `read` is ever retried or cancelled in flight. */
  effect: Effect;
  /** Departures from OpenAPI's defaults, keyed `query.tags` or, for form and multipart fields, `body.props`. */
  encodings?: Record<string, Encoding>;
  /** Required headers for which the spec has a value. They are sent unless the request gives its own. */
  headers?: Record<string, unknown>;
  body?: {
    /** `text` takes a string and `file` an Upload. Multipart sends each Upload as a file part. */
    format: 'json' | 'form' | 'multipart' | 'text' | 'file';
    mediaType: string;
    required?: boolean;
    /** JSON is declared too, and is sent unless the body holds a file. */
    multipartForFiles?: boolean;
  };
  reply: {
    /**
     * `json` is parsed and `file` is a Download. `either` is declared both ways and goes by the reply's
     * Content-Type. `none` declares no content: it gives null, or the JSON or text that came anyway.
     */
    format: 'json' | 'file' | 'either' | 'none';
    /** The declared media types, as an Accept header. */
    accept?: string;
    /** The property that holds the payload. */
    envelope?: string;
    /** A payload of another type is a failure. `null` here also admits an empty body. */
    types?: JsonType[];
    /** An object payload that lacks one of these is a failure. */
    required?: string[];
    /** Statuses of the 300s that are a success, with no payload. */
    statuses?: number[];
    /** The declared headers that may leave, in lower case. */
    headers?: string[];
  };
  /** Alternatives, each naming the schemes that are sent together. Absent: the API's default. */
  security?: string[][];
  /** Tried before the API's rules. */
  errors?: ErrorRule[];
}

export type SecurityScheme =
  | { type: 'bearer' }
  | { type: 'basic' }
  | { type: 'apiKey'; in: 'header' | 'query' | 'cookie'; name: string; prefix?: string }
  | { type: 'clientCredentials'; tokenUrl: string; scopes: string[] };

/** What holds for every operation of an API. */
export interface Api {
  /** The server's short name, such as `notes`. */
  name: string;
  /** Its name on npm, where that is not `<name>-mcp`. */
  packageName?: string;
  /** The app's name in sentences. */
  title: string;
  version: string;
  /** Starts the names of settings in advice: `NOTES` gives `NOTES_URL`. */
  envPrefix: string;
  /** Added to the instance's URL unless it already ends with it. Empty, or `/api/v1`. */
  basePath: string;
  schemes: Record<string, SecurityScheme>;
  security: string[][];
  errors?: ErrorRule[];
  /** The app corrupts raw non-ASCII in large bodies, so JSON goes out with `\u` escapes. */
  asciiJson?: boolean;
  /** Replaces the Accept header of every request. */
  accept?: string;
  /** False when a redirect can only mean a wrong address or a sign-in page. */
  followRedirects?: boolean;
  /** Some operation takes `If-Match` or the like, so a reply's `ETag` and `Last-Modified` matter. */
  conditional?: boolean;
  /** The server has a setting of its own in the place of these, so advice must not name them. */
  displaced?: RouteOption[];
}

/** The parts of a Connection whose settings give way to a server's own. */
export type RouteOption = 'proxy' | 'authScheme' | 'basePath';

/** Where and how to reach one instance. */
export interface Connection {
  url: string;
  /** Replaces the API's base path. `/` stands for none. */
  basePath?: string;
  /** A bearer token or API key; for basic auth, `user:password`. */
  token?: string;
  /** How to send it, where the API has several ways: `bearer`, `basic`, or an API key's name. */
  authScheme?: string;
  clientId?: string;
  clientSecret?: string;
  /** Replaces the spec's OAuth token URL. */
  tokenUrl?: string;
  headers?: Record<string, string>;
  timeoutMs?: number;
  insecureTls?: boolean;
  /** A proxy's URL, or `env` to follow HTTPS_PROXY, HTTP_PROXY and NO_PROXY. */
  proxy?: string;
  maxReplyBytes?: number;
  /** Goes into the User-Agent. */
  contact?: string;
}

export interface SendOptions {
  signal?: AbortSignal;
  /** Replaces the connection's cap for this reply. */
  maxBytes?: number;
  /** The setting behind `maxBytes`, for the error to name. */
  maxBytesSetting?: string;
  /** Hides more in the app's words than the credential, before an error quotes them. */
  mask?: { text(words: string, sent: ApiRequest): string } | undefined;
  /** Called with the head of a success. */
  onReply?: (head: ReplyHead) => void;
  /** An OAuth token is renewed first, unless it was issued or accepted since this `performance.now()`. */
  tokenProvenSince?: number;
}

/** A request as a preview or a log may show it: no origin and no credential. */
export interface RequestSummary {
  method: string;
  /** With the instance's sub-path and the API's base path. */
  path: string;
  /** The path and the query. */
  target: string;
}
