import { GatewayError } from '../spec/errors.ts';
import { isRecord, messageOf } from '../spec/values.ts';

/** The error of an upstream that has sent no byte for too long. */
export function silenceError(whose = "the provider's"): GatewayError {
  return new GatewayError(504, `The upstream was silent for longer than ${whose} idleTimeoutMs.`);
}

export function proxyRefusal(status: number | undefined, cause: unknown): GatewayError {
  const fix = status === 407 ? 'Put its user and password in' : 'Check NO_PROXY and';
  const message = `The proxy refused the connection (${status}). ${fix} HTTPS_PROXY or HTTP_PROXY.`;
  return new GatewayError(502, message, { code: 'proxy_refused', cause });
}

/** Says what went wrong on the way, without the URL or the headers. `whose` names the owner of the options. */
export function transportError(error: unknown, whose = "the provider's"): GatewayError {
  if (error instanceof GatewayError) return error;
  const code = isRecord(error) && typeof error.code === 'string' ? error.code : 'no answer';
  const options = { code, cause: error };
  const proxyStatus = /^Proxy [\w ]+\((\d{3})\)/.exec(messageOf(error))?.[1];
  if (proxyStatus) return proxyRefusal(Number(proxyStatus), error);
  if (code === 'UND_ERR_HEADERS_TIMEOUT' || code === 'UND_ERR_BODY_TIMEOUT') {
    const { status, message } = silenceError(whose);
    return new GatewayError(status, message, options);
  }
  if (code === 'UND_ERR_INVALID_ARG') {
    const message = `A header of the upstream request is not valid. Check ${whose} key and headers.`;
    return new GatewayError(500, message, { ...options, retryable: false });
  }
  const advice = code === 'ECONNREFUSED' ? 'Nothing listens there: start the server, or' : 'If this goes on,';
  const fix = `${advice} check ${whose} baseUrl and HTTPS_PROXY.`;
  return new GatewayError(502, `The connection to the upstream failed (${code}). ${fix}`, options);
}
