import { damagedAmong, suspectsAmong } from '../../history/media-suspects.ts';
import { type MediaBlock, type Medium, mediaId, mediaIn, readsPdf } from '../../history/media.ts';
import { diagnose, hasCause } from '../diagnose.ts';
import { type Draft, isAnthropicsOwn, type Remedy, withFacts } from '../remedy.ts';
import { numbersIn } from './numbers.ts';

// These remedies change only facts and `refusedFiles`. `fitMedia` then puts text in place of the files, and reports it.

/** The files of a medium that the call of this draft holds. */
function filesSent({ request, context: { facts }, refusedFiles = [] }: Draft, medium: Medium): MediaBlock[] {
  if (medium === 'pdf' ? !readsPdf(facts) : facts.vision === false) return [];
  const files = mediaIn(request.messages, medium).filter((block) => !refusedFiles.includes(mediaId(block)));
  return medium === 'image' && facts.maxImages ? files.slice(-facts.maxImages) : files;
}

/** The host takes only so many images in one request. If it does not say how many, this request keeps one. */
const imageCount: Remedy<unknown, number | 'unsaid'> = {
  name: 'image-count',
  isStated: ({ context }) => context.stated.maxImages !== undefined,
  recognise(refusal, draft) {
    if (!hasCause(refusal, 'too-many-images') || hasCause(refusal, 'no-images')) return undefined;
    const sent = filesSent(draft, 'image').length;
    // A number in square brackets is the index of a message.
    const limits = numbersIn(diagnose(refusal).words)
      .filter(({ value, before }) => value > 0 && value < sent && !before.endsWith('['))
      .map(({ value }) => value);
    if (limits.length > 0) return Math.max(...limits);
    return sent > 1 ? 'unsaid' : undefined;
  },
  apply(draft, most) {
    const { maxImages = Infinity } = draft.context.facts;
    return withFacts(draft, { maxImages: Math.min(maxImages, most === 'unsaid' ? 1 : most) });
  },
  setting: (most) => (most === 'unsaid' ? undefined : `maxImages: ${most}`),
};

const MEDIA = {
  image: { fact: 'vision', none: 'no-images', one: 'bad-image', names: ['image', 'images', 'image_url'] },
  pdf: { fact: 'pdf', none: 'no-pdf', one: 'bad-pdf', names: ['pdf', 'pdfs', 'document', 'documents'] },
} as const;

/** The model takes no file of this medium. */
function refusedMedium(medium: Medium): Remedy<unknown, true> {
  const { fact, none } = MEDIA[medium];
  return {
    name: medium,
    isStated: ({ context }) => context.stated[fact] === true,
    recognise(refusal, draft) {
      // A tool's schema may have a property of the same name.
      if (!hasCause(refusal, none) || diagnose(refusal).names('schema') || isAnthropicsOwn(draft)) {
        return undefined;
      }
      return filesSent(draft, medium).length > 0 || undefined;
    },
    apply: (draft) => withFacts(draft, { [fact]: false }),
    setting: () => `${fact}: false`,
  };
}

/** The host refuses some file. The finding is its id, so a later file of the same conversation still goes. */
function refusedFile(medium: Medium): Remedy<unknown, string> {
  const { fact, one, names } = MEDIA[medium];
  return {
    name: one,
    isStated: ({ context }) => context.stated[fact] === true,
    recognise: () => undefined,
    apply: (draft, id) => ({ ...draft, refusedFiles: [...(draft.refusedFiles ?? []), id] }),
    summary: () => `text in place of ${medium === 'pdf' ? 'a PDF' : 'an image'}`,
    trial: {
      step: 'media',
      names,
      findings: (draft) => [...new Set(filesSent(draft, medium).map(mediaId))],
      hunch: (draft) => damagedAmong(filesSent(draft, medium)),
      search: { cause: one, suspects: (draft) => suspectsAmong(filesSent(draft, medium)) },
    },
  };
}

export const fileRemedies: Remedy[] = [
  refusedMedium('pdf'),
  imageCount,
  refusedMedium('image'),
  // More hosts refuse a PDF than an image, and its text can often stand in for it.
  refusedFile('pdf'),
  refusedFile('image'),
];
