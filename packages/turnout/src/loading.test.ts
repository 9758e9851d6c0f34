import { expect, test } from '@jest/globals';
import { folder, run } from './test-kit.ts';

const ENTRY = new URL('../dist/index.js', import.meta.url).href;

/** Runs a script that has `turnout` in scope, after a prelude that runs before the import. */
async function app(prelude, script = '') {
  const code = `${prelude}\nconst { turnout } = await import(${JSON.stringify(ENTRY)});\n${script}`;
  return run(process.execPath, ['app.mjs'], { cwd: await folder({ 'app.mjs': code }) });
}

test.each([
  [{}, []],
  [{ inspector: true }, ['@opentelemetry/api', 'prom-client']],
])('an app with %j loads of the libraries for metrics and traces only %j', async (config, expected) => {
  const { stdout } = await app(
    `import { registerHooks } from 'node:module';
    const names = new Set();
    registerHooks({ resolve: (name, context, next) => (names.add(name), next(name, context)) });
    process.on('exit', () => console.log(JSON.stringify([...names].sort())));`,
    `turnout({ passthrough: false, ...${JSON.stringify(config)} });`,
  );
  expect(JSON.parse(stdout).filter((name) => /^(prom-client|@opentelemetry)/.test(name))).toEqual(expected);
});
