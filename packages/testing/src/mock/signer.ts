import { createHmac, randomBytes } from 'node:crypto';

const NONCE_CHARS = 12;
const SIGNED_FIELD = /"(?:signature|encrypted_content|thoughtSignature|data)": ?"([^"]+)"/g;

/** Issues base64 signatures that only it accepts. They prove themselves, so a long run stores nothing. */
export class Signer {
  readonly #key = randomBytes(32);
  readonly #adopted = new Set<string>();

  sign(subject: string, nonce = randomBytes(9).toString('base64')): string {
    const mac = createHmac('sha256', this.#key).update(nonce + subject);
    return nonce + mac.digest('base64');
  }

  /** The signatures in a raw reply are this mock's too. */
  adopt(reply: string): void {
    for (const [, signature = ''] of reply.matchAll(SIGNED_FIELD)) this.#adopted.add(signature);
  }

  accepts(signature: unknown, subject: string): boolean {
    if (typeof signature !== 'string') return false;
    return this.#adopted.has(signature) || signature === this.sign(subject, signature.slice(0, NONCE_CHARS));
  }
}
