/** The ways in which hosts say that an account has nothing left to spend. */
const NO_CREDIT = [
  /(insufficient|not enough|out of|n't have any|no remaining|exhausted|overdue|used all)[ _](account |available |your )?(balance|credits?|funds|quota)/i,
  /(balance|credits?) (is |are |has been )?(too low|insufficient|exhausted|depleted)|no credits (remaining|left)/i,
  /(reached|exceeded) (your|its) (specified api usage limits|current quota|(monthly )?spending limit)/i,
  /budget has been exceeded|(key|credit) limit exceeded|out of extra usage/i,
  /arrearage|billing_(hard_limit|not_active)|insufficient_user_quota|in good standing/i,
  /(余额|额度)不足|欠费/,
];
/** Such a message is about a part of the request, and may quote it. */
const QUOTES_REQUEST =
  /\b(messages|input|tools|system)[.[]\d|schema|\binput\W{1,2}[:=]|(invalid|unknown|unsupported) (value|field|variant)/i;
const QUOTED = /(?<!\w)(["'`]).*?\1/g;

/** Whether an error's code and type, or its own words, tell of spent credit. A caller's words must not rest a target. */
export function saysNoCredit(label: string, message: string): boolean {
  const ownWords = `${label} ${message.slice(0, 300).replace(QUOTED, '')}`;
  return NO_CREDIT.some((pattern) => pattern.test(ownWords)) && !QUOTES_REQUEST.test(message);
}
