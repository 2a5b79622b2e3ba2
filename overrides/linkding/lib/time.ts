const TIME =
  /^((?!0000)\d{4}-\d\d-\d\d)T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,9})?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$/;

/**
 * Whether Linkding can read this as a time with a zone. It drops a filter that it cannot read, and that
 * includes some that RFC 3339 allows: a leap second, the year 0 and a small z.
 */
export function isTime(text: string): boolean {
  const day = TIME.exec(text)?.[1];
  // Date rolls 30 February over into March.
  return day !== undefined && new Date(day).toJSON()?.startsWith(day) === true;
}
