import { GatewayError } from '@turnout/core';
import { lenient, upstreamClient, type Wire } from '@turnout/core/kit';
import type { WebSearchEngine, WebSearchResult } from './engine.ts';

/** Engines ignore the end of a long query, so a longer list of domains only filters the results. */
const MOST_SITES = 8;

function queryFor(query: string, allowedDomains: readonly string[]): string {
  // SearXNG reads a word such as `!!g` or `:fr` as a command, unless it is quoted.
  const words = query.replace(/(?<=^|\s)[!:<]\S*/g, '"$&"');
  const sites = [...new Set(allowedDomains.map((domain) => `site:${domain.split('/', 1)[0]}`))];
  return sites.length === 0 || sites.length > MOST_SITES ? words : `${words} ${sites.join(' OR ')}`;
}

function explain(error: unknown): never {
  if (!(error instanceof GatewayError && error.status === 403)) throw error;
  throw new Error('SearXNG answered 403. Add json to search.formats in its settings.yml.');
}

function fromResult(result: Wire): WebSearchResult {
  return {
    url: lenient.string(result.url),
    title: lenient.string(result.title),
    snippet: lenient.string(result.content),
    pageAge: lenient.string(result.publishedDate),
  };
}

function fromInfobox({ id, urls, infobox, content }: Wire): WebSearchResult {
  const links = [id, ...lenient.records(urls).map(({ url }) => url)].map(lenient.string);
  const url = links.find((link) => /^https?:/i.test(link)) ?? '';
  return { url, title: lenient.string(infobox), snippet: lenient.string(content) };
}

function fromAnswer({ url, answer }: Wire): WebSearchResult {
  return { url: lenient.string(url), snippet: lenient.string(answer) };
}

/** SearXNG shows answers and infoboxes above its list. By default Wikipedia's article is only among the infoboxes. */
function pagesIn({ answers, infoboxes, results }: Wire): WebSearchResult[] {
  const featured = [
    ...lenient.records(answers).map(fromAnswer),
    ...lenient.records(infoboxes).map(fromInfobox),
  ];
  return [
    ...featured.filter(({ url, snippet }) => url && snippet),
    ...lenient.records(results).map(fromResult),
  ];
}

/** The engine that asks a SearXNG server. Its URL may end with `/search`, and may have a query such as `language=de`. */
export function searxng(baseUrl: string): WebSearchEngine {
  const endpoint = new URL(baseUrl);
  endpoint.pathname = endpoint.pathname.replace(/(\/search)?\/?$/, '/search');
  endpoint.searchParams.set('format', 'json');
  const server = upstreamClient({}, { url: endpoint.href });
  return async (query, { allowedDomains, signal }) => {
    const url = new URL(endpoint);
    url.searchParams.set('q', queryFor(query, allowedDomains));
    const answer = lenient.record(await server.get(url, { signal }).catch(explain));
    if (!Array.isArray(answer.results)) {
      throw new Error('The answer has no results. Is this the URL of a SearXNG server?');
    }
    const pages = pagesIn(answer);
    const failed = answer.unresponsive_engines;
    if (pages.length === 0 && Array.isArray(failed) && failed.length > 0) {
      throw new Error(`SearXNG's engines did not answer: ${JSON.stringify(failed.slice(0, 8))}`);
    }
    return pages;
  };
}
