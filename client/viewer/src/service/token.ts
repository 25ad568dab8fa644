// The bearer token, which comes in a link's fragment so that no server or proxy logs it.

const KEY = 'kinema-token';
const PREFIX = '#token=';

/** Moves a token from the address, where others could read it, to this tab's storage. */
export function takeToken(): void {
  if (!location.hash.startsWith(PREFIX)) return;
  sessionStorage.setItem(KEY, decodeURIComponent(location.hash.slice(PREFIX.length)));
  history.replaceState(null, '', location.pathname + location.search);
}

export function currentToken(): string | undefined {
  return sessionStorage.getItem(KEY) ?? undefined;
}
