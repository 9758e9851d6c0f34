import type {
  MessagesRequest,
  ModelFacts,
  ProviderContext,
  ProviderDescription,
  ProviderOptions,
  SseEvent,
} from '@turnout/core';
import { OptionsError, type Remedy, type UpstreamCall } from '@turnout/core/kit';
import * as v from 'valibot';
import type { Chain } from './chain.ts';

export type HeaderMap = Record<string, string>;

/** The options that only the clouds' presets take. */
export interface CloudOptions {
  /** Bedrock's or Vertex's region. Default: `AWS_REGION`, or `CLOUD_ML_REGION`. */
  region?: string;
  /** Bedrock's endpoint. Default: `messages`. */
  api?: 'messages' | 'invoke' | 'mantle';
  /** Where Bedrock may run a model whose id is derived, such as `global` or `eu`. Default: the region's geography. */
  inferenceProfile?: string;
  /** The profile in AWS's shared config. Default: `AWS_PROFILE`. */
  profile?: string;
  /** The Google Cloud project. Default: `ANTHROPIC_VERTEX_PROJECT_ID`. */
  project?: string;
  /** The Foundry resource. Default: `ANTHROPIC_FOUNDRY_RESOURCE`. */
  resource?: string;
}

/** One request, as Anthropic's own API would get it or as a cloud does. */
export interface Outgoing extends UpstreamCall {
  body: Record<string, unknown>;
  headers: HeaderMap;
}

/** Sends requests in the form of Anthropic's own API to one host. */
export interface Connection {
  events(
    body: MessagesRequest,
    context: ProviderContext,
    call: Pick<Outgoing, 'headers' | 'onHeaders'>,
  ): AsyncIterable<SseEvent>;
  count(body: MessagesRequest, context: ProviderContext, headers: HeaderMap): Promise<unknown>;
  describe(): ProviderDescription;
  /** For refusals that are about the connection, and not about the request. */
  remedies: Remedy[];
}

/** How one cloud differs from Anthropic's own API. */
export interface Cloud {
  /** The address of a call, with `MODEL` where the id goes. */
  url: string;
  /** The cloud's own address, the only one that gets the key of `apiKeyEnv`. */
  home: string;
  apiKeyEnv?: string;
  authorize(this: void, key: string): HeaderMap;
  /** Used when there is no key. */
  chain: Chain;
  facts?: ModelFacts;
  /** The cloud's own names of Anthropic's betas. */
  renamedBetas?: ReadonlyMap<string, string>;
  /** The cloud's id of a model. `stated` says that the operator chose the id. */
  modelId(id: string, stated: boolean): string;
  /** The advice that is added to an error when the cloud does not know a model id. */
  modelAdvice: string;
  /** Names of the operator's account that errors may quote. */
  accountNames: string[];
  stream(body: MessagesRequest, headers: HeaderMap): Outgoing;
  count?(body: MessagesRequest, headers: HeaderMap): Outgoing;
}

export type CloudFactory = (options: CloudOptions & ProviderOptions) => Cloud;

/** A region or a resource becomes part of a hostname, so it must not be able to name another host. */
export const nameSchema = v.pipe(
  v.string(),
  v.regex(/^[a-z\d][a-z\d-]*$/i, 'expected a name of letters, digits and hyphens, and not a URL'),
);
/** An older project's id begins with its domain. */
export const projectSchema = v.pipe(v.string(), v.regex(/^\w[\w.:-]*$/, 'expected the id of a project'));

/** An option, else the first of its variables that is set. With neither, the start stops. */
export function required(
  options: CloudOptions,
  name: 'region' | 'project' | 'resource',
  variables: string[],
): string {
  const value = options[name] ?? variables.map((variable) => process.env[variable]?.trim()).find(Boolean);
  if (!value) {
    throw new OptionsError('anthropic', name, `this key is required, unless ${variables[0]} is set`);
  }
  const { issues } = v.safeParse(name === 'project' ? projectSchema : nameSchema, value);
  if (issues) throw new OptionsError('anthropic', name, `${issues[0].message}, in ${variables.join(' or ')}`);
  return value;
}

/** `path` under a base URL, which may have a prefix of its own, or the beginning of the Messages path. */
export function urlAt(baseUrl: string, path: string): string {
  const url = new URL(baseUrl);
  url.pathname = url.pathname.replace(/(\/anthropic)?(\/v1(\/messages)?)?\/*$/, '') + path;
  return url.href;
}

/** An id as one segment of a path. An ARN's slash is escaped, and the clouds' own `:` and `@` are not. */
export const segmentOf = (id: string): string => id.replaceAll('/', '%2F');
