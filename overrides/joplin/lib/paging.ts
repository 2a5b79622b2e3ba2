export interface Position {
  page: number;
  limit: number;
}

export interface Page<Row> {
  items: Row[];
  has_more: boolean;
}

export type FetchPage<Row> = (position: Position) => Promise<Page<Row>>;

export const LARGEST_PAGE = 100;

export function positionOf(query: Partial<Position> | undefined): Position {
  return { page: query?.page ?? 1, limit: query?.limit ?? LARGEST_PAGE };
}

/** Fetches each page only when its turn comes. */
export async function* walk<Row>(fetchPage: FetchPage<Row>, size = LARGEST_PAGE): AsyncGenerator<Row> {
  for (let page = 1; ; page += 1) {
    const { items, has_more } = await fetchPage({ page, limit: Math.min(size, LARGEST_PAGE) });
    yield* items;
    if (!has_more || items.length === 0) return;
  }
}

/** One page of the rows that pass, as full as if Joplin had applied the filter itself. */
export async function filteredPage<Row>(
  rows: AsyncIterable<Row>,
  { page, limit }: Position,
  passes: (row: Row) => boolean | Promise<boolean>,
): Promise<Page<Row>> {
  const items: Row[] = [];
  let toSkip = (page - 1) * limit;
  for await (const row of rows) {
    if (!(await passes(row))) continue;
    if (items.length === limit) return { items, has_more: true };
    if (toSkip > 0) toSkip -= 1;
    else items.push(row);
  }
  return { items, has_more: false };
}

export function pageResult<Row>(
  { items, has_more }: Page<Row>,
  { page, limit }: Position,
): Page<Row> & Position & { next_page: number | null } {
  return { items, page, limit, has_more, next_page: has_more ? page + 1 : null };
}
