/** What a server calls itself: its command, and its name to clients and to the app. A package's scope is no part of it. */
export function programName({ name, packageName }: { name: string; packageName?: string }): string {
  return packageName?.replace(/^@.*\//, '') ?? `${name}-mcp`;
}
