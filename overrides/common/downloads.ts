const HTML = /html/i;

/**
 * A stored file may be a web page, so the HTTP client lets one through. Only the file's record can tell
 * it from a proxy's sign-in page.
 */
export async function signInProblem(
  sent: { contentType: string },
  storedType: () => Promise<string | undefined>,
): Promise<string | undefined> {
  if (!HTML.test(sent.contentType)) return undefined;
  // An app labels a file that has no type with its framework's default, which is HTML.
  if (HTML.test((await storedType()) || 'html')) return undefined;
  return 'A web page came in place of the file, perhaps to sign in. Check the URL and HEADERS settings.';
}
