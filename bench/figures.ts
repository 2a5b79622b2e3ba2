/** One line of the table. Sample `n` of each side comes from round `n`. */
export interface Figure {
  measure: string;
  unit: 'ms' | 's' | 'MB' | 'bytes' | 'requests';
  ours: number[];
  baseline: number[];
  baselineName: string;
  /** The most that ours may be, as a multiple of the baseline. A figure without one is only context. */
  limit?: number;
  /** Other counts of each side, and whether they meet their own target. */
  besides?: { ours: string; baseline: string; isMet: boolean };
}

export const amount = (count: number): string => count.toLocaleString('en');

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** Runs both sides in each round, and swaps who goes first, so that a drifting load meets them alike. */
export async function interleave<Sample>(
  rounds: number,
  ours: () => Promise<Sample>,
  baseline: () => Promise<Sample>,
): Promise<(pick: (sample: Sample) => number) => Pick<Figure, 'ours' | 'baseline'>> {
  const samples = { ours: [] as Sample[], baseline: [] as Sample[] };
  for (let round = 0; round < rounds; round++) {
    if (round % 2 === 0) samples.ours.push(await ours());
    samples.baseline.push(await baseline());
    if (round % 2 === 1) samples.ours.push(await ours());
  }
  return (pick) => ({ ours: samples.ours.map(pick), baseline: samples.baseline.map(pick) });
}

function ratiosOf({ ours, baseline }: Figure): number[] {
  return ours.map((value, round) => value / (baseline[round] ?? Number.NaN));
}

export function isMet(figure: Figure): boolean {
  if (figure.besides?.isMet === false) return false;
  return figure.limit === undefined || median(ratiosOf(figure)) <= figure.limit;
}

export const TABLE_HEAD = [
  '| Measure | toolcast | Baseline | Ratio (range) | Target | Met |',
  '|---|--:|---|---|---|---|',
].join('\n');

export function tableLine(figure: Figure): string {
  const { measure, unit, ours, baseline, baselineName, limit, besides } = figure;
  const cell = (values: number[], more?: string): string =>
    `${median(values).toLocaleString('en', unit === 'bytes' || unit === 'requests' ? {} : { maximumSignificantDigits: 3 })} ${unit}${more ? `, ${more}` : ''}`;
  const ratios = ratiosOf(figure);
  const range = `(${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)})`;
  const cells = [
    measure,
    cell(ours, besides?.ours),
    `${cell(baseline, besides?.baseline)}, ${baselineName}`,
    `${median(ratios).toFixed(median(ratios) < 0.1 ? 4 : 2)}${ratios.length > 1 ? ` ${range}` : ''}`,
    limit === undefined ? 'none' : `≤ ${limit.toFixed(2)}`,
    limit === undefined ? '' : isMet(figure) ? 'yes' : 'NO',
  ];
  return `| ${cells.join(' | ')} |`;
}
