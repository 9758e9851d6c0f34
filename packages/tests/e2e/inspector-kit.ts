import { fork } from 'node:child_process';
import { once } from 'node:events';

/**
 * Starts `inspector-host.ts`. `page` is the inspector's address. The operator's password there is `token`, and with
 * `team` the callers' are `ann`, `bob` and `zoe`.
 */
export async function startHost(settings = {}) {
  const child = fork(new URL('inspector-host.ts', import.meta.url), [JSON.stringify(settings)], {
    execArgv: [],
  });
  const exited = once(child, 'exit');
  const [url] = await Promise.race([once(child, 'message'), exited]);
  if (typeof url !== 'string') throw new Error('The host did not start. Run npm run build first.');
  return {
    url,
    port: Number(new URL(url).port),
    page: `${url}/inspector`,
    async post(body, headers = {}, status = 200) {
      const response = await fetch(`${url}/v1/messages`, {
        method: 'POST',
        headers: { 'content-type': 'application/json', 'x-turnout-token': 'token', ...headers },
        body: JSON.stringify(body),
      });
      const text = await response.text();
      if (response.status !== status) throw new Error(text);
    },
    async stop() {
      child.kill();
      await exited;
    },
  };
}

export const session = (id, headers = {}) => ({ 'x-claude-code-session-id': id, ...headers });
