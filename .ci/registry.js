// A Verdaccio on a free loopback port, for the install check. Run: node registry.js FOLDER UPSTREAM_REGISTRY
// It is installed in FOLDER. Once it listens, FOLDER/npmrc sends every npm request to it, with a login.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const [folder, upstream] = process.argv.slice(2);
const { runServer } = createRequire(join(folder, 'package.json'))('verdaccio');

// Our names are never looked up upstream, and no other name can be published.
const ours = { access: '$all', publish: '$authenticated' };
const server = await runServer({
  self_path: join(folder, 'config.yaml'),
  storage: join(folder, 'storage'),
  auth: { htpasswd: { file: join(folder, 'htpasswd') } },
  uplinks: { upstream: { url: upstream, timeout: '120s', maxage: '1h' } },
  packages: { turnout: ours, '@turnout/*': ours, '**': { access: '$all', proxy: 'upstream' } },
  web: { enable: false },
  log: { type: 'stdout', level: 'error' },
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const address = `//127.0.0.1:${server.address().port}/`;

const login = await fetch(`http:${address}-/user/org.couchdb.user:check`, {
  method: 'PUT',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ name: 'check', password: crypto.randomUUID() }),
});
const { token } = await login.json();
const settings = [
  `registry=http:${address}`,
  `@turnout:registry=http:${address}`,
  `${address}:_authToken=${token}`,
];
writeFileSync(join(folder, 'npmrc'), `${settings.join('\n')}\n`);
