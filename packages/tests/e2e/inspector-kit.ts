import { fork } from 'node:child_process';
import { once } from 'node:events';

/** Starts `inspector-host.ts`. `page` is the inspector's address, and the password there is `token`. */
export async function startHost() {
  const child = fork(new URL('inspector-host.ts', import.meta.url), { execArgv: [] });
  const exited = once(child, 'exit');
  const [url] = await Promise.race([once(child, 'message'), exited]);
  if (typeof url !== 'string') throw new Error('The host did not start. Run npm run build first.');
  return {
    url,
    page: `${url}/deep/inspector`,
    async post(body, headers = {}) {
      const response = await fetch(`${url}/v1/messages`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', 'x-turnout-token': 'token', ...headers },
        body: JSON.stringify(body),
      });
      const text = await response.text();
      if (!response.ok) throw new Error(text);
    },
    async stop() {
      child.kill();
      await exited;
    },
  };
}
