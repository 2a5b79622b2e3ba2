/** How far the app's clock may be behind this machine's. */
const SKEW_MS = 5000;

/** Whether a record that the app made at this time can stem from a request that was sent at `sentAt`. */
export function mayBeFrom(sentAt: number, createdAt: string): boolean {
  return Date.parse(createdAt) >= sentAt - SKEW_MS;
}
