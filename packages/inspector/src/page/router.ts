import { readFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { callerOf, GatewayError } from '@turnout/core';
import { turnOf } from '@turnout/core/internal';
import { lenient } from '@turnout/core/kit';
import express, { type Request, type RequestHandler, type Response, type Router } from 'express';
import type { Settings, SpendingQuery } from '../options.ts';
import { conversationsText } from '../report/conversations.ts';
import { ledgerReport, PERIODS, periodOf } from '../report/ledger.ts';
import { firstModelOf, targetReports } from '../report/targets.ts';
import type { Threads } from '../threads.ts';
import { forAdmins, limitedTo } from '../viewer.ts';
import { CSS } from './css.ts';
import { HTML } from './html.ts';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  'img-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

function begin(res: Response, type: string): Response {
  return res.writeHead(200, {
    'content-type': `${type}; charset=utf-8`,
    'content-security-policy': POLICY,
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  });
}

/** The page's links are relative, so its address must end in a slash. The redirect is relative too, to work behind a proxy. */
function sendPage(req: Request, res: Response): void {
  const [path = ''] = req.originalUrl.split('?');
  if (path.endsWith('/')) begin(res, 'text/html').end(HTML);
  else res.redirect(`./${path.slice(path.lastIndexOf('/') + 1)}/${req.originalUrl.slice(path.length)}`);
}

const queryOf = (req: Request, name: string): string | null =>
  new URLSearchParams(req.url.split('?')[1]).get(name);

/** The period and the caller that a request asks the ledger about. Only an admin may choose the caller. */
function scopeOf(req: Request): Omit<SpendingQuery, 'by'> {
  const caller = limitedTo(req) ?? (queryOf(req, 'caller') || undefined);
  return { ...periodOf(queryOf(req, 'period'), Date.now()), caller };
}

/** A misspelt period would otherwise export the default one's figures. */
const checkPeriod: RequestHandler = (req, _res, next) => {
  const period = queryOf(req, 'period');
  if (!period || PERIODS.includes(period)) next();
  else turnOf(req).fail(new GatewayError(400, `period must be one of ${PERIODS.join(', ')}.`));
};

export function pageRouter(threads: Threads, settings: Settings): Router {
  const { ledger, targets, lastReload, log } = settings;
  const { outcomes } = threads;

  /** Answers with what `load` gives, text as CSV. Its error may name a database's address, so only the log gets that. */
  function serving(what: string, load: (req: Request) => Promise<object | string>): RequestHandler {
    return async (req, res) => {
      try {
        const data = await load(req);
        if (typeof data === 'string') begin(res, 'text/csv').end(data);
        else begin(res, 'application/json').end(JSON.stringify(data));
      } catch (error) {
        log.debug(`The inspector could not read ${what}: ${lenient.message(error)}`);
        turnOf(req).fail(new GatewayError(503, `The inspector cannot read ${what} just now.`));
      }
    };
  }

  async function* conversations(req: Request): AsyncGenerator<string> {
    const [caller, only] = [callerOf(req), limitedTo(req)];
    const seesAll = only === undefined;
    const viewer = {
      caller: caller?.id,
      seesAll,
      ledger: Boolean(ledger),
      targets: seesAll && Boolean(targets),
    };
    const isNew = targets && threads.conversations(only).length === 0;
    const firstModel = isNew ? firstModelOf(await targets(), caller) : undefined;
    yield* conversationsText(threads, { viewer, firstModel }, queryOf(req, 'thread'), settings.prices);
  }

  const router = express.Router();
  router.get('/', sendPage);
  router.get('/conversations.json', (req, res) => {
    pipeline(conversations(req), begin(res, 'application/json')).catch((error: unknown) =>
      log.debug(`conversations.json was not sent to its end: ${lenient.message(error)}`),
    );
  });
  if (ledger) {
    const report = (req: Request) => ledgerReport(ledger, callerOf(req), scopeOf(req));
    const csv = (req: Request) => ledger.spreadsheet({ ...scopeOf(req), by: 'caller,model' });
    router.get('/ledger.json', checkPeriod, serving('the ledger', report));
    router.get('/ledger.csv', checkPeriod, serving('the ledger', csv));
  }
  if (targets) {
    const load = async () => ({ targets: targetReports(await targets(), outcomes), reload: lastReload?.() });
    router.get('/targets.json', forAdmins('the targets', serving('the targets', load)));
  }
  router.get('/assets/page.css', (_req, res) => void begin(res, 'text/css').end(CSS));
  // Scripts are read when a browser asks for them, so that a gateway that nobody looks at holds none.
  router.get(/^\/assets\/([a-z]+\.js)$/, async (req, res, next) => {
    const script = await readFile(new URL(`browser/${req.params[0]}`, import.meta.url)).catch(() => null);
    if (script) begin(res, 'text/javascript').end(script);
    else next();
  });
  return router;
}
