import type { Context } from '../../../generated/joplin/handlers.js';

export type With<Row, Name extends keyof Row> = Row & { [Key in Name]-?: NonNullable<Row[Key]> };

export interface ScanQuery {
  fields: string;
  order_by: 'id';
}

/** Joplin promises no column, and an edit computed from a missing one would erase text. */
export function having<Row extends object, Name extends keyof Row & string>(
  context: Context,
  row: Row,
  names: readonly Name[],
): With<Row, Name> {
  const absent = names.find((name) => row[name] === undefined || row[name] === null);
  if (absent === undefined) return row as With<Row, Name>;
  throw context.refuse(
    `The reply has no "${absent}". Check that JOPLIN_URL points at Joplin's Web Clipper service.`,
    'upstream-unavailable',
  );
}

/** A whole list, in id order: Joplin's default order shifts between pages when something is edited. */
export async function scan<const Name extends string, Row extends Partial<Record<Name, unknown>>>(
  context: Context,
  names: readonly Name[],
  fetchAll: (query: ScanQuery) => Promise<Row[]>,
): Promise<With<Row, Name>[]> {
  const rows = await fetchAll({ fields: names.join(), order_by: 'id' });
  return rows.map((row) => having(context, row, names));
}

/** Joplin tells titles apart as SQLite does, which folds the case of no other letters. */
export function asciiLower(title: string): string {
  return title.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
}

export function columnsOf(fields: string): string[] {
  return fields
    .split(',')
    .map((name) => name.trim())
    .filter((name) => name !== '');
}

export function plusColumns(fields: string | undefined, ...names: string[]): string {
  return [...new Set([...columnsOf(fields ?? 'title'), ...names])].join();
}

/** The row without the columns that were fetched only to filter or sort it. */
export function onlyColumns<Row extends object>(row: Row, fields: string): Partial<Row> {
  const names = columnsOf(fields);
  return Object.fromEntries(Object.entries(row).filter(([name]) => names.includes(name))) as Partial<Row>;
}

/** No tool lets its caller order by id, so such a page is part of a scan and is never shown. */
export function isScan(query: { order_by?: string } | undefined): boolean {
  return query?.order_by === 'id';
}
