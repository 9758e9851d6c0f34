import { globSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';

const read = (file) => JSON.parse(readFileSync(file, 'utf8'));
const root = read('package.json');
const packages = globSync('packages/*/package.json').map(read);
const pieces = packages.filter(({ name }) => name !== 'turnout');
const turnout = packages.find(({ name }) => name === 'turnout');

const isOurs = ([name]) => name.startsWith('@turnout/');
const entriesOf = (manifest, field) => Object.entries(manifest[field] ?? {});

test.each(packages)('$name has the one version, and what npm shows', (manifest) => {
  expect(manifest).toMatchObject({
    version: root.version,
    engines: root.engines,
    license: root.license,
    description: expect.any(String),
    keywords: expect.arrayContaining(['turnout']),
    publishConfig: { access: 'public' },
  });
});

test('turnout depends on every other package', () => {
  const siblings = Object.fromEntries(entriesOf(turnout, 'dependencies').filter(isOurs));
  expect(siblings).toEqual(Object.fromEntries(pieces.map(({ name }) => [name, 'workspace:~'])));
});

// A piece that depended on the core could bring a second copy, which would not see the first one's turns.
test.each(pieces)('$name has its siblings only as peers', (manifest) => {
  expect(entriesOf(manifest, 'dependencies').filter(isOurs)).toEqual([]);
  const peers = entriesOf(manifest, 'peerDependencies').filter(isOurs);
  expect(peers.filter(([, range]) => range !== 'workspace:~')).toEqual([]);
});

// An install from git reads only the root's manifest. Its build carries what it needs of js-tiktoken.
test.each(['dependencies', 'peerDependencies', 'peerDependenciesMeta'])(
  "the root has the packages' %s",
  (field) => {
    const needed = packages
      .flatMap((manifest) => entriesOf(manifest, field))
      .filter((entry) => !isOurs(entry) && entry[0] !== 'js-tiktoken');
    expect(new Set(entriesOf(root, field).map(String))).toEqual(new Set(needed.map(String)));
  },
);
