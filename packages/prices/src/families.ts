/** What marks one release of a model, and is no version. */
const RELEASE = /[-@](\d{4}-\d\d-\d\d|\d{4,8}|latest|preview)(?![a-z\d])/g;
/** A number with a letter after it, as in `70b` or `4o`, is part of the name. */
const VERSION = /(?<!\d)\d+(?:[.-]\d+(?![a-z\d]))?(?![a-z\d])/;

/** Families that the list lacks, with the one that their maker prices alike. */
const PRICED_ALIKE = new Map([['claude mythos', 'claude fable']]);

const withoutRelease = (id: string): string => id.toLowerCase().replace(RELEASE, '');

/** An id without its version: `claude-opus-5-6` and `claude-3-opus-latest` are both `claude opus`. */
function familyOf(id: string): string {
  const words =
    withoutRelease(id)
      .replace(VERSION, '-')
      .match(/[a-z\d]+/g) ?? [];
  return words.join(' ');
}

/** A number that orders the models of a family. It is 0 for an id with no version. */
export function versionOf(id: string): number {
  const [major = 0, minor = 0] = VERSION.exec(withoutRelease(id))?.[0].split(/[.-]/).map(Number) ?? [];
  return major * 1000 + minor;
}

/** The known ids of the same family as `id`, the latest first. */
export function relativesOf(id: string, known: readonly string[]): string[] {
  const family = familyOf(id);
  const wanted = [family, PRICED_ALIKE.get(family)];
  return known
    .filter((other) => wanted.includes(familyOf(other)))
    .toSorted((a, b) => versionOf(b) - versionOf(a));
}
