import type {
  LanguageModelV3,
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4Message,
} from '@ai-sdk/provider';
import { GatewayError, type Logger } from '@turnout/core';
import { isRecord } from '@turnout/core/kit';

/** A language model of specification v3 or v4. */
export type AiSdkModel = LanguageModelV3 | LanguageModelV4;

function faultOf(model: unknown): string | undefined {
  if (!isRecord(model) || typeof model.doStream !== 'function') {
    return "expected an AI SDK language model, such as google('gemini-2.5-pro'), or a function from an id to one";
  }
  const version = String(model.specificationVersion);
  if (version === 'v3' || version === 'v4') return undefined;
  return `the model follows specification ${version}, and only v3 and v4 are supported. Install a release of its package that follows one of them`;
}

/** A v3 model streams a subset of a v4 model's events, so only `forVersion` has to tell them apart. */
export function checkModel(model: AiSdkModel): LanguageModelV4 {
  const fault = faultOf(model);
  if (fault) throw new TypeError(`aiSdk: ${fault}`);
  return model as LanguageModelV4;
}

export function modelFor(source: AiSdkModel | ((id: string) => AiSdkModel), id: string): LanguageModelV4 {
  const model = typeof source === 'function' ? source(id) : source;
  const fault = faultOf(model);
  if (fault) throw new GatewayError(500, `aiSdk: ${fault}.`, { retryable: false });
  return model as LanguageModelV4;
}

/** In v3 a file's data is the URL or the base64 text itself. */
function withPlainFiles(message: LanguageModelV4Message): unknown {
  if (message.role !== 'user') return message;
  const content = message.content.map((part) => {
    if (part.type !== 'file') return part;
    return { ...part, data: part.data.type === 'url' ? part.data.url : (part.data as { data: string }).data };
  });
  return { ...message, content };
}

export function forVersion(
  model: AiSdkModel,
  call: LanguageModelV4CallOptions,
  log: Logger,
): LanguageModelV4CallOptions {
  if (model.specificationVersion === 'v4') return call;
  const { reasoning, prompt, ...rest } = call;
  if (reasoning) {
    log.debug('The effort was dropped: a model of specification v3 takes it in providerOptions.');
  }
  return { ...rest, prompt: prompt.map(withPlainFiles) as LanguageModelV4Message[] };
}

/** Whether the upstream fetches a URL by itself. The gateway never fetches one for it. */
export function urlTest(supported: Record<string, RegExp[]> = {}): (url: URL, mediaType: string) => boolean {
  return (url, mediaType) =>
    Object.entries(supported).some(
      ([types, patterns]) =>
        mediaType.startsWith(types.toLowerCase().split('*')[0] ?? '') &&
        patterns.some((pattern) => url.href.toLowerCase().search(pattern) >= 0),
    );
}
