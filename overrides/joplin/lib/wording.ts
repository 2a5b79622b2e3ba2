export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

/** A title within a sentence: short, and in quotes that it cannot break out of. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);
}

export function firstFew(entries: string[]): string {
  const shown = entries.slice(0, 10);
  return (
    shown.join(', ') + (entries.length > shown.length ? ` and ${entries.length - shown.length} more` : '')
  );
}
