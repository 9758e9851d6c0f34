import { createHash, createHmac, type Hash, type Hmac } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { isOverdue } from '@turnout/core/kit';
import { type Chain, load } from './chain.ts';

const [CREDENTIALS, SIGNATURE] = ['@aws-sdk/credential-provider-node', '@smithy/signature-v4'];
/** The headers to sign: those that AWS requires, and those that change the answer. A proxy may change the others. */
const SIGNED_HEADER = /^(host$|content-type$|x-amz|anthropic-)/;
const SLICE_BYTES = 1024 * 1024;

/** Node's SHA-256, in the shape that AWS's signer asks for. */
class Sha256 {
  readonly #hash: Hash | Hmac;

  constructor(key?: unknown) {
    this.#hash = key ? createHmac('sha256', key as string | Uint8Array) : createHash('sha256');
  }

  update(data: unknown): void {
    this.#hash.update(data as string | Uint8Array);
  }

  async digest(): Promise<Uint8Array> {
    return this.#hash.digest();
  }
}

/** Hashes in slices, so that a large body lets other requests run. */
async function hashOf(body: Uint8Array = new Uint8Array()): Promise<string> {
  const hash = createHash('sha256');
  for (let at = 0; at < body.length; at += SLICE_BYTES) {
    if (at > 0 && isOverdue()) await nextTurn();
    hash.update(body.subarray(at, at + SLICE_BYTES));
  }
  return hash.digest('hex');
}

/** SigV4, with the credentials of the environment, a profile, SSO or a role. */
export function awsChain(service: string, region: string, profile: string | undefined): Chain {
  return {
    name: "AWS's credential chain",
    packages: [CREDENTIALS, SIGNATURE],
    advice: 'run aws sso login, set AWS_PROFILE or AWS_ACCESS_KEY_ID, or name a Bedrock API key in apiKeyEnv',
    async open() {
      const { defaultProvider } = await load<typeof import('@aws-sdk/credential-provider-node')>(CREDENTIALS);
      const { SignatureV4 } = await load<typeof import('@smithy/signature-v4')>(SIGNATURE);
      // After a refusal, the files are read again: another program may have written new keys there.
      const credentials = defaultProvider({ profile, ignoreCache: true, clientConfig: { region } });
      const signer = new SignatureV4({ service, region, credentials, sha256: Sha256 });
      return async ({ method, url, headers: all, body }) => {
        const query = [...url.searchParams.keys()].map(
          (name) => [name, url.searchParams.getAll(name)] as const,
        );
        const covered = Object.fromEntries(Object.entries(all).filter(([name]) => SIGNED_HEADER.test(name)));
        const headers = { host: url.host, ...covered, 'x-amz-content-sha256': await hashOf(body) };
        const { protocol, hostname, pathname: path } = url;
        const signed = await signer.sign({
          method,
          protocol,
          hostname,
          path,
          query: Object.fromEntries(query),
          headers,
        });
        return signed.headers;
      };
    },
  };
}
