// pg reads some of a URL otherwise than psql does. For example, it takes `sslmode=prefer` for `verify-full`.

/** The modes that psql tries for each `sslmode`, in order. `no-verify` is pg's own name. */
const MODES = new Map([
  ['disable', ['disable']],
  ['allow', ['disable', 'require']],
  ['prefer', ['require', 'disable']],
  ['require', ['require']],
  ['no-verify', ['require']],
  ['verify-ca', ['verify-ca']],
  ['verify-full', ['verify-full']],
]);

const PARTS = /^postgres(?:ql)?:\/\/([^/?]*@)?([^/?]*)(\/[^?]*)?(?:\?(.*))?$/;

export interface Server {
  /** As the URL has it, with its port. Empty for the default host. */
  host: string;
  /** pg's URLs for the ways to connect, in the order in which to try them. */
  urls: string[];
}

/** What pg's own `ssl` parameter stands for. */
const MODE_BY_SSL = new Map<string | null, string>([
  ['true', 'verify-full'],
  ['1', 'verify-full'],
  ['no-verify', 'require'],
  ['false', 'disable'],
  ['0', 'disable'],
]);

function sslModeOf(query: URLSearchParams): string {
  const byDefault = query.get('sslrootcert') === 'system' ? 'verify-full' : 'prefer';
  return query.get('sslmode') ?? MODE_BY_SSL.get(query.get('ssl')) ?? (process.env.PGSSLMODE || byDefault);
}

/** The servers that a URL names. Its errors do not quote the URL, since that may hold a password. */
export function serversOf(url: string): Server[] {
  const [, user = '', hostList = '', path = '/', search = ''] = PARTS.exec(url) ?? [];
  const hosts = hostList.split(',');
  // A URL for a Unix socket may have a user and no host.
  if (url.includes('#') || !hosts.every((host) => URL.canParse(`postgres://${user}${host || 'socket'}`))) {
    throw new Error('this is no valid URL. Percent-encode any # / ? or @ in the password.');
  }
  // To psql, a plus sign is no space.
  const query = new URLSearchParams(search.replaceAll('+', '%2B'));
  const modes = MODES.get(sslModeOf(query));
  if (!modes) throw new Error(`expected sslmode to be one of ${[...MODES.keys()].join(', ')}`);

  const database = query.has('dbname') ? `/${encodeURI(query.get('dbname') ?? '')}` : path;
  const rootCertificate = query.get('sslrootcert') ?? process.env.PGSSLROOTCERT;
  for (const key of ['ssl', 'dbname', 'sslrootcert']) query.delete(key);
  if (rootCertificate && rootCertificate !== 'system') query.set('sslrootcert', rootCertificate);
  query.set('uselibpqcompat', 'true');

  return hosts.map((host) => {
    const isSocket = /^(\/|%2f)/i.test(query.get('host') ?? (host || (process.env.PGHOST ?? '')));
    const urls = (isSocket ? ['disable'] : modes).map((mode) => {
      query.set('sslmode', mode);
      return `postgres://${user}${host}${database}?${query.toString()}`;
    });
    return { host, urls };
  });
}
