import type { Effort, Message, MessagesRequest, OutputConfig } from '../spec/messages.ts';

export const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;

/** The accepted level nearest to `wanted`. A tie goes to the lower one, unless that turns reasoning off. */
export function nearestEffort(wanted: Effort, accepted: readonly Effort[]): Effort | undefined {
  const distance = (level: Effort): number =>
    Math.abs(EFFORTS.indexOf(level) - EFFORTS.indexOf(wanted)) + (level === 'none' ? 0.5 : 0);
  return EFFORTS.filter((level) => accepted.includes(level)).sort((a, b) => distance(a) - distance(b))[0];
}

/** A request or a system message with this effort, or with none. It is the same object if nothing changes. */
export function withEffort<T extends Message | MessagesRequest>(holder: T, effort: Effort | undefined): T {
  const { output_config, ...bare } = holder;
  const { effort: present, ...others } = (output_config ?? {}) as OutputConfig;
  if (present === effort) return holder;
  if (effort) return { ...holder, output_config: { ...others, effort } };
  return Object.keys(others).length > 0 ? { ...holder, output_config: others } : (bare as T);
}
