import { createRequire } from 'node:module';
import { GatewayError } from '@turnout/core';
import { lenient, OptionsError, redact, type UpstreamRequest, within } from '@turnout/core/kit';

export type Signer = (request: UpstreamRequest) => Promise<Record<string, string>>;

/** A cloud's credential chain, which finds and renews a credential through the cloud's own SDK. */
export interface Chain {
  /** What `turnout check` and errors call it. */
  name: string;
  /** The optional peers that `open` loads. */
  packages: string[];
  /** How an operator gives it a credential. */
  advice: string;
  open(): Promise<Signer>;
}

export interface OpenChain {
  sign: Signer;
  /** Forgets a credential that the cloud has refused. Returns false if it was renewed only a moment ago. */
  renew(): boolean;
}

/** The gateway fails over on an error with this code, since another target has another credential. */
export const CREDENTIAL_CODE = 'cloud_credential';
const LOOKUP_MS = 20_000;
/** Renewals are rate-limited, since finding a credential may start a program or call a server. */
const RENEW_EVERY_MS = 10_000;

/** Imports by a variable name, so that a bundler leaves out the SDKs of clouds that an app does not use. */
export function load<Library>(name: string): Promise<Library> {
  return import(name) as Promise<Library>;
}

function isInstalled(name: string): boolean {
  try {
    // A CommonJS bundle has no `import.meta.url`.
    createRequire(import.meta.url ?? process.argv[1]).resolve(name);
    return true;
  } catch {
    return false;
  }
}

function noCredential({ name, advice }: Chain, cause: unknown): GatewayError {
  const message = `This model needs a credential, and ${name} gave none. Where the gateway runs, ${advice}.`;
  const logMessage = `${message} The cause: ${redact(lenient.message(cause))}`;
  return new GatewayError(401, message, { code: CREDENTIAL_CODE, logMessage });
}

/** Stops the start if a library is missing. The libraries are loaded at the first call. */
export function openChain(chain: Chain): OpenChain {
  const missing = chain.packages.filter((name) => !isInstalled(name)).join(' ');
  if (missing) {
    const problem = `with no key it uses ${chain.name}. Name a key in apiKeyEnv, or run: npm install ${missing}`;
    throw new OptionsError('anthropic', 'preset', problem);
  }
  let signer: Promise<Signer> | undefined;
  let renewedAt = -Infinity;

  function renew(): boolean {
    if (Date.now() - renewedAt < RENEW_EVERY_MS) return false;
    renewedAt = Date.now();
    signer = undefined;
    return true;
  }

  return {
    renew,
    async sign(request) {
      try {
        signer ??= chain.open();
        const headers = await within(
          LOOKUP_MS,
          signer.then((sign) => sign(request)),
        );
        if (headers) return headers;
        throw new Error(`No answer in ${LOOKUP_MS / 1000} s.`);
      } catch (error) {
        // An SDK may cache its failure, although the operator has logged in since.
        renew();
        throw noCredential(chain, error);
      }
    },
  };
}
