import type { GatewayError } from '../spec/errors.ts';
import { countOf, omitting } from './media.ts';
import { isBadRequest, mayBeRefusal, numbersIn, wordsOf } from './refusal.ts';
import { type Draft, type Remedy, withFacts } from './remedies.ts';

const NAMES_IMAGES = /image|\bvision\b|multi-?[_ ]?modal|图片|图像/i;
/** The host blames one image, so the model may well see others. */
const BAD_IMAGE =
  /corrupt|decod|download|fetch|too (large|big|small)|\bsize|bytes|\d ?[KM]i?B|pixel|dimension|resolution|width|\bformat|mime|media.type|base64|animated|\b(gif|webp|png|jpe?g|svg|bmp|tiff|heic)\b|\burls?\b|valid image|(process|load|pars|read|identify)\w* (the |input |this )?image\b|safety|policy|moderat|inappropriate|(assistant|tool|system)\W{1,3}(role|message)|role\W{1,3}(assistant|tool|system)/i;
/** The ways in which hosts say that a model takes no image at all. */
const BLIND = [
  /(not|n't|cannot|no endpoints found that) (currently )?(support|accept|take|allow|handle|have)\w*\W{1,3}(\w+\W){0,3}?(image|input_image|vision|multi-?modal)/i,
  /(image|vision|multi-?modal)\w*\W{1,3}(\w+\W{1,2}){0,3}?((not|n't) (currently |yet )?(supported|enabled|allowed|available|accepted)|(is|are) (unsupported|disabled)|only (supported|available))/i,
  /not an? (vision|multi-?modal|vlm)|text[- ]only|only (supports?|accepts?) text|no vision|non-vision|missing data required for image/i,
  /(unknown|unsupported|invalid|unexpected) (\w+ ){0,3}(variant|type|value|part|block|tag)\W{1,4}(image_url|input_image|image)\b/i,
  /model (cannot|can't|is unable to|is not (able to|capable of)) (\w+ )?(images|image (input|understanding))|tag\W{1,3}image\w*\W{1,3}found using/i,
  /unsupported (image input|modality)|at most 0 image|不支持.{0,8}(图片|图像|多模态)/i,
];
/** A host that takes only text may refuse the shape of the content, with no word of images. */
const TEXT_ONLY_SHAPE =
  /content\W{0,12}(msg\W{1,4})?(input )?(must|should) be a (valid )?string|content\.type.{0,40}\[\W?text\W?\]|unexpected item type in content/i;
const TOO_MANY =
  /too (many|much)|only (one|a single|\d+) image|at most|up to|more than|number of (input )?images|images? (count|per)|\d images\b|max(imum)?[_ ]images|数量|最多/i;
const ABOUT_TOOLS = /\btools[.[]|schema/i;
const ABOUT_SIZE = /bytes|\d ?[KM]i?B|pixel|dimension|tokens/i;

/** The name of a model or a tool, such as `generate_image`, which says nothing of the request's images. */
const NAME = /\b(model|tool|function) \W?[\w./]{1,80}[-_][\w./:-]*|\bimage_generation/gi;

/** A refusal without the names in it. A model id that is a plain word stays, since it may be part of the sentence. */
function withoutNames(refusal: GatewayError, { context: { model } }: Draft): string {
  const words = wordsOf(refusal).replace(NAME, '$1');
  return /[-/:]/.test(model) ? words.replaceAll(model, 'model') : words;
}

const imagesSent = ({ request, context }: Draft): number =>
  context.facts.vision === false ? 0 : countOf('Image', request);

/** The host takes only so many images in one request. If it does not say how many, this request keeps one. */
export const imageCount: Remedy<unknown, number | 'unsaid'> = {
  name: 'image-count',
  known: ({ maxImages }) => maxImages,
  recognise(refusal, draft) {
    const words = withoutNames(refusal, draft);
    if (!mayBeRefusal(refusal) || draft.context.stated?.maxImages) return undefined;
    if (!NAMES_IMAGES.test(words) || !TOO_MANY.test(words) || ABOUT_SIZE.test(words)) return undefined;
    // Anthropic counts the pages of documents against the same limit, and those stay.
    if (/[1-9]\d* document pages/.test(words)) return undefined;
    const sent = imagesSent(draft);
    const limits = numbersIn(words.replace(/\b(one|a single)(?= image)/i, '1').replace(/\[\d+\]/g, ''))
      .map(({ value }) => value)
      .filter((value) => value > 0 && value < sent);
    if (limits.length > 0) return Math.max(...limits);
    return sent > 1 && /too many images\b(?! and doc)/i.test(words) ? 'unsaid' : undefined;
  },
  apply: (draft, most) =>
    omitting('Image', draft, 'this model takes only the newest images', most === 'unsaid' ? 1 : most),
  setting: (most) => (most === 'unsaid' ? undefined : `maxImages: ${most}`),
};

/** The host refuses images. That the model takes none is remembered, but not that one request had a bad one. */
export const refusedImage: Remedy<unknown, 'model' | 'request'> = {
  name: 'image',
  recognise(refusal, draft) {
    const { request, context } = draft;
    if (!mayBeRefusal(refusal) || context.stated?.vision || imagesSent(draft) === 0) return undefined;
    // Clients know Anthropic's words for a bad image, and take out just that one.
    if (context.facts.anthropicApi) return undefined;
    const words = withoutNames(refusal, draft);
    if (ABOUT_TOOLS.test(words)) return undefined;
    const blamesOne = BAD_IMAGE.test(words.replace(/https?:\S+|image.url/gi, ''));
    const [phrase] = [...BLIND, TEXT_ONLY_SHAPE].flatMap((pattern) => pattern.exec(words)?.[0] ?? []);
    const isBlind = phrase !== undefined && !blamesOne;
    // A host may quote a caller's text, and that must not blind the model for everyone.
    if (isBlind && !JSON.stringify(request.messages).includes(phrase)) return 'model';
    if (!isBlind && !(isBadRequest(refusal) && NAMES_IMAGES.test(words))) return undefined;
    context.log.warn(
      `The host of ${JSON.stringify(context.model)} refused an image, so this turn goes again without its images. ` +
        'If the model takes none, state vision: false.',
    );
    return 'request';
  },
  apply(draft, scope) {
    if (draft.context.stated?.vision) return draft;
    if (scope === 'request') {
      return omitting('Image', draft, "the model's host refused an image of this conversation");
    }
    return withFacts(omitting('Image', draft, 'this model cannot see images'), { vision: false });
  },
  setting: (scope) => (scope === 'model' ? 'vision: false' : undefined),
};
