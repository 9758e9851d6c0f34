import { countOf, omitting } from './media.ts';
import { mayBeRefusal, wordsOf } from './refusal.ts';
import { type Remedy, withFacts } from './remedies.ts';

/** The ways in which hosts say that a model takes no such file at all. A damaged one gets other words. */
const NO_FILES =
  /(unknown|unsupported|invalid|unexpected) (\w+ ){0,2}(variant|type|value|part|block|tag)\W{1,4}(document|input_file)\b|(not|n't) support\w* (pdfs?|documents?|file input)\b(?! (with|larger|over|of))|\b(pdfs?|documents?|input_file)\W{1,2}((input|content|block|file)s? )?(is|are) not supported/i;

/** The model takes no PDF files, whether or not it sees images. */
export const refusedPdf: Remedy<unknown, true> = {
  name: 'pdf',
  known: ({ pdf }) => pdf === false || undefined,
  recognise(refusal, { request, context: { facts, stated } }) {
    if (!mayBeRefusal(refusal) || stated?.pdf || facts.vision === false) return undefined;
    const words = wordsOf(refusal);
    if (/encrypt|password|protected|corrupt|pages/i.test(words)) return undefined;
    const [phrase] = NO_FILES.exec(words) ?? [];
    if (!phrase || countOf('Document', request) === 0) return undefined;
    // A host may quote a caller's text, and that must not take files away from everyone.
    return !JSON.stringify(request.messages).includes(phrase) || undefined;
  },
  apply: (draft) =>
    withFacts(omitting('Document', draft, 'this model cannot read PDF files'), { pdf: false }),
  setting: () => 'pdf: false',
};
