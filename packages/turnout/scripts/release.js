// Gives every package one version, commits and tags that, and publishes them all. Run: npm run release -- VERSION
// After a failure, the same command publishes the packages that the registry does not have yet.
import { execFileSync } from 'node:child_process';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';

const USAGE = 'Usage: npm run release -- VERSION [--registry URL] [--tag NAME] [--otp CODE]';
const VERSION = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-[a-z\d]+(\.[a-z\d]+)*)?$/;
const MANIFESTS = ['package.json', ...globSync('packages/*/package.json')];

const run = (program, ...args) => execFileSync(program, args, { stdio: 'inherit' });
const git = (...args) => execFileSync('git', args, { encoding: 'utf8' }).trim();
const read = (file) => JSON.parse(readFileSync(file, 'utf8'));

function readArguments() {
  const text = { type: 'string' };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { registry: text, tag: text, otp: text },
  });
  const [version] = positionals;
  if (positionals.length !== 1 || !VERSION.test(version)) {
    throw new Error(`Give one version, such as 0.2.0.\n${USAGE}`);
  }
  if (version.includes('-') && !values.tag) {
    throw new Error(
      `${version} is a prerelease. Add --tag next, so that it does not become the default install.`,
    );
  }
  return { version, flags: Object.entries(values).map(([name, value]) => `--${name}=${value}`) };
}

function commitVersion(version) {
  for (const file of MANIFESTS) {
    writeFileSync(file, `${JSON.stringify({ ...read(file), version }, null, 2)}\n`);
  }
  git('commit', '--allow-empty', '--message', `Release ${version}`, '--', ...MANIFESTS);
  git('tag', '--annotate', '--message', `Release ${version}`, `v${version}`);
}

function release() {
  const { version, flags } = readArguments();
  const tag = `v${version}`;
  if (git('status', '--porcelain')) {
    throw new Error('The clone has changes that are not committed. Commit or remove them.');
  }
  const isTagged = git('tag', '--list', tag) !== '';
  if (isTagged && git('tag', '--list', tag, '--points-at', 'HEAD') === '') {
    throw new Error(`${tag} is the tag of another commit. Choose a new version.`);
  }

  run('npm', 'run', '--silent', 'build:clean');
  if (!isTagged) commitVersion(version);
  // pnpm publishes a package after those that it needs, and puts the version in place of each `workspace:~`.
  // The packages' own scripts would only build them again.
  const pnpm = ['--yes', read('package.json').packageManager, '--recursive', '--filter', './packages/*'];
  run('npx', ...pnpm, 'publish', '--no-git-checks', '--ignore-scripts', ...flags);
  console.log(`Published ${version}. Push its commit and tag: git push --follow-tags`);
}

try {
  release();
} catch (error) {
  console.error(`release: ${error.message}`);
  process.exitCode = 1;
}
