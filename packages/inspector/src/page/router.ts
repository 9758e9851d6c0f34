import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { pipeline } from 'node:stream/promises';
import express, { type Request, type Response, type Router } from 'express';
import type { Settings } from '../options.ts';
import { reportText } from '../report.ts';
import type { Threads } from '../threads.ts';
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
const MODULES = ['main', 'chart', 'dom', 'format', 'list', 'marks', 'parts', 'summary', 'turns'];

const fromUplot = (file: string) => (): Promise<Buffer> =>
  readFile(createRequire(import.meta.url).resolve(`uplot/dist/${file}`));

/** Files are read when a browser asks for them, so that a gateway that nobody looks at holds none. */
const ASSETS: Record<string, () => Promise<Buffer | string>> = {
  'uplot.js': fromUplot('uPlot.iife.min.js'),
  'uplot.css': fromUplot('uPlot.min.css'),
  'page.css': () => Promise.resolve(CSS),
  ...Object.fromEntries(
    MODULES.map((name) => [`${name}.js`, () => readFile(new URL(`browser/${name}.js`, import.meta.url))]),
  ),
};

function begin(res: Response, type: string): Response {
  return res.writeHead(200, {
    'content-type': `${type}; charset=utf-8`,
    'content-security-policy': POLICY,
    'x-content-type-options': 'nosniff',
    'cache-control': 'no-store',
  });
}

/** The page's links are relative, so its address must end in a slash. So is the redirect, for proxies' sake. */
function sendPage(req: Request, res: Response): void {
  const [path = ''] = req.originalUrl.split('?');
  if (path.endsWith('/')) begin(res, 'text/html').end(HTML);
  else res.redirect(`./${path.slice(path.lastIndexOf('/') + 1)}/${req.originalUrl.slice(path.length)}`);
}

export function pageRouter(threads: Threads, settings: Settings): Router {
  const router = express.Router();
  router.get('/', sendPage);
  router.get('/conversations.json', (req, res) => {
    const only = new URLSearchParams(req.url.split('?')[1]).get('thread');
    pipeline(reportText(threads.list(), only, settings), begin(res, 'application/json')).catch(() =>
      settings.log.debug('conversations.json was not read to its end.'),
    );
  });
  for (const [name, read] of Object.entries(ASSETS)) {
    const type = name.endsWith('.css') ? 'text/css' : 'text/javascript';
    router.get(`/assets/${name}`, (_req, res, next) => {
      read().then((body) => begin(res, type).end(body), next);
    });
  }
  return router;
}
