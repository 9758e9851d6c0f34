import type { LanguageModelV4FilePart, LanguageModelV4TextPart } from '@ai-sdk/provider';
import { leaveOut, type Piece, type Senses } from '@turnout/core/kit';

export type UserPart = LanguageModelV4TextPart | LanguageModelV4FilePart;
export type UrlTest = (url: URL, mediaType: string) => boolean;

/** A URL comes with no media type, and some upstreams demand one. */
function mediaTypeAt(url: URL, kind: 'image' | 'file'): string {
  if (kind === 'file') return 'application/pdf';
  return `image/${/\.(png|gif|webp)$/i.exec(url.pathname)?.[1]?.toLowerCase() ?? 'jpeg'}`;
}

export function toUserPart(piece: Piece, target: Senses & { reads: UrlTest }): UserPart {
  if (piece.type === 'text') return piece;
  const filename = piece.type === 'file' ? piece.filename : undefined;
  if (!piece.remote) {
    const end = piece.url.indexOf(';base64,');
    const data = piece.url.slice(end + ';base64,'.length);
    return {
      type: 'file',
      mediaType: piece.url.slice('data:'.length, end),
      data: { type: 'data', data },
      filename,
    };
  }
  const url = URL.parse(piece.url);
  const mediaType = url && mediaTypeAt(url, piece.type);
  if (url && mediaType && target.reads(url, mediaType)) {
    return { type: 'file', mediaType, data: { type: 'url', url }, filename };
  }
  const kind = piece.type === 'image' ? 'image' : 'pdf';
  return { type: 'text', text: leaveOut(kind, 'this model cannot fetch it from its URL', target) };
}
