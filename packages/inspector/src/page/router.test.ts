import { describe, expect, test } from '@jest/globals';
import express5 from 'express';
import express4 from 'express4';
import { listen } from '../../../tests/kit.ts';
import { inspector } from '../index.ts';

describe.each([
  ['Express 4', express4],
  ['Express 5', express5],
])('in %s', (_, express) => {
  test.each([
    ['/', '/', '/'],
    ['/a/b', '/a/b/', '/a/b/'],
    ['/a/b', '/a/b?x=1', '/a/b/?x=1'],
    ['/:team', '/https:elsewhere', '/https:elsewhere/'],
  ])('mounted at %s, the page opens at %s', async (mount, path, final) => {
    const url = await listen(express().use(mount, inspector().router));
    const first = await fetch(url + path, { redirect: 'manual' });
    const address = new URL(first.headers.get('location') ?? '', url + path);
    expect(address.href).toBe(url + final);

    const page = await fetch(address);
    expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
    expect(await page.text()).toContain('<title>Turnout inspector</title>');
    expect(await (await fetch(new URL('assets/page.css', address))).text()).toContain('#chart');
    expect(await (await fetch(new URL('conversations.json', address))).json()).toMatchObject({
      conversations: [],
    });
  });

  test('other paths are left to the host', async () => {
    const url = await listen(express().use(inspector().router, (_req, res) => res.end('host')));
    for (const path of ['/other', '/assets/router.js', '/assets/..%2frouter.js']) {
      expect(await (await fetch(url + path)).text()).toBe('host');
    }
  });
});
