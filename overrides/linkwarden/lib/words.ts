/** "1 link", "70 links". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** "2 links (4, 7)", with at most ten ids. */
export function listed(records: { id: number }[], noun: string): string {
  const ids = records.slice(0, 10).map(({ id }) => id);
  return `${counted(records.length, noun)} (${ids.join(', ')}${records.length > ids.length ? ', …' : ''})`;
}
