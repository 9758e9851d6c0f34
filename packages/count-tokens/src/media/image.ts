interface Size {
  width: number;
  height: number;
}

/** How PNG, JPEG, GIF and WebP, the formats of the API, begin in base64. */
const KNOWN_FORMAT = /^(iVBORw0KGg|\/9j\/|R0lGOD|UklGR)/;
/** Only the head is decoded. In a JPEG, metadata may come before the size, so ever more of it is tried. */
const HEAD_LENGTHS = [1024, 64 * 1024, 1024 * 1024];
const ASSUMED_SIZE: Size = { width: 1024, height: 1024 };

// OpenAI's arithmetic for an image in high detail.
const LONGEST_EDGE = 2048;
const PATCH_PIXELS = 32;
const MOST_PATCHES = 2500;
const TOKENS_PER_PATCH = 1.2;

/** image-size loads some thirty modules, so it is imported at the first image. */
let library: Promise<typeof import('image-size')> | undefined;

async function sizeOf(base64: string): Promise<Size | undefined> {
  if (!KNOWN_FORMAT.test(base64.slice(0, 16))) return undefined;
  const { imageSize } = await (library ??= import('image-size'));
  for (const length of HEAD_LENGTHS) {
    try {
      const size = imageSize(Buffer.from(base64.slice(0, length), 'base64'));
      return size.width > 0 && size.height > 0 ? size : undefined;
    } catch {
      if (length >= base64.length) break;
    }
  }
  return undefined;
}

/** The tokens of an image by its dimensions. One that is absent or unreadable gets a usual size. */
export async function imageTokens(base64: string | undefined): Promise<number> {
  const { width, height } = (await sizeOf(base64 ?? '')) ?? ASSUMED_SIZE;
  const scale = Math.min(1, LONGEST_EDGE / Math.max(width, height));
  const patchesAlong = (pixels: number): number => Math.ceil(Math.ceil(pixels * scale) / PATCH_PIXELS);
  return Math.ceil(Math.min(patchesAlong(width) * patchesAlong(height), MOST_PATCHES) * TOKENS_PER_PATCH);
}
