import { parse } from 'node:querystring';
import { callerOf, GatewayError, parserErrors } from '@turnout/core';
import { standaloneRouter } from '@turnout/core/internal';
import { pacedMap } from '@turnout/core/kit';
import express, { type Request, type RequestHandler, type Router } from 'express';
import { idOf } from './budgets.ts';
import { pacedCsv } from './csv.ts';
import { type CheckedQuery, checkQuery, type UsageReport } from './usage.ts';

/** With no callers, whoever got this far is the operator. */
function seesAll(req: Request): boolean {
  const caller = callerOf(req);
  return !caller || caller.admin === true;
}

/** What a request asks for, narrowed to what its caller may see. */
function queryOf(req: Request): CheckedQuery {
  // Not `req.query`, which depends on the app's settings. A form sends its empty fields too.
  const given = Object.entries(parse(req.url.split('?')[1] ?? '')).filter(([, value]) => value !== '');
  const query = checkQuery(Object.fromEntries(given));
  if (seesAll(req)) return query;
  const own = idOf(callerOf(req));
  if ((query.caller ?? own) !== own) {
    throw new GatewayError(403, "Only an admin may see another caller's usage.");
  }
  return { ...query, caller: own };
}

/** The cause of a failure names the database, which is the operator's business. */
function toldTo(req: Request, error: GatewayError): GatewayError {
  if (error.status !== 503 || seesAll(req)) return error;
  return new GatewayError(503, "The ledger's database is away. Try again later.", { type: error.type });
}

/** As `JSON.stringify`, but turns go on while it works. */
async function pacedJson({ rows, ...rest }: UsageReport): Promise<string> {
  const texts = await pacedMap(rows, (row) => JSON.stringify(row));
  return `${JSON.stringify(rest).slice(0, -1)},"rows":[${texts.join(',')}]}`;
}

export function usageRouter(read: (query: CheckedQuery) => Promise<UsageReport>): Router {
  const router = express.Router();
  const serve = (
    path: string,
    type: string,
    write: (report: UsageReport, query: CheckedQuery) => Promise<string>,
  ): void => {
    const answer = async (req: Request): Promise<void> => {
      const query = queryOf(req);
      const text = await write(await read(query), query);
      const headers = { 'cache-control': 'no-store', 'x-content-type-options': 'nosniff' };
      req.res?.writeHead(200, { 'content-type': `${type}; charset=utf-8`, ...headers }).end(text);
    };
    const handler: RequestHandler = (req, _res, next) => {
      answer(req).catch((error: unknown) => next(error instanceof GatewayError ? toldTo(req, error) : error));
    };
    router.get(path, handler, parserErrors());
  };
  serve('/usage.json', 'application/json', pacedJson);
  serve('/usage.csv', 'text/csv', (report, { by }) => pacedCsv(report, by));
  return standaloneRouter(router);
}
