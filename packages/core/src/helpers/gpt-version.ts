/** The version in a GPT model's id, as a number that can be compared: 506 for `gpt-5.6-sol`, and 0 for any other id. */
export function gptVersion(id: string): number {
  const [, major = 0, minor = 0] = /^gpt-(\d)(?:\.(\d{1,2}))?(?:-|$)/.exec(id) ?? [];
  return Number(major) * 100 + Number(minor);
}
