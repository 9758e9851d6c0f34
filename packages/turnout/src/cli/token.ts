import { randomBytes } from 'node:crypto';
import { checkOptions } from '@turnout/core/kit';
import { callerIdSchema } from '../config/schema.ts';
import { DEFAULT_TOKEN_ENV, hashOf } from '../preset/auth.ts';

/** A name as a key in YAML. A bare `007` or `null` would be read as something else. */
function keyOf(name: string): string {
  return /^(?!(true|false|null)$)[a-z][\w.@-]*$/i.test(name) ? name : JSON.stringify(name);
}

/** Prints a new token, and the config's lines for it. It reads and writes no file. */
export function token(name: string): void {
  const secret = `turnout_${randomBytes(32).toString('base64url')}`;
  const entry = `tokenHash: "${hashOf(secret)}"`;
  const lines =
    name === 'operator'
      ? [`  ${entry}`]
      : ['  callers:', `    ${keyOf(checkOptions('token', callerIdSchema, name))}: { ${entry} }`];
  console.log(
    [
      `The token, which its holder sets in ${DEFAULT_TOKEN_ENV}. It cannot be shown again:`,
      '',
      secret,
      '',
      'Add the lines that the config lacks. They hold no secret, and deleting the last one revokes the token:',
      '',
      'auth:',
      ...lines,
    ].join('\n'),
  );
}
