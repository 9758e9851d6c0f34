const PATIENCE_MS = 10_000;

/** The page's own address. It is built from parts, because fetch refuses one that has a password in it. */
export const HERE = location.origin + location.pathname;

/** The gateway no longer takes the token. Asking again would not help. */
export class Refused extends Error {}

/** Reads one of the JSON files beside the page. */
export async function load<T>(name: string, query: Record<string, string> = {}): Promise<T> {
  const url = `${HERE}${name}.json?${new URLSearchParams(query).toString()}`;
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (response.status === 401) throw new Refused();
  if (!response.ok) throw new Error(`status ${response.status}`);
  return (await response.json()) as T;
}
