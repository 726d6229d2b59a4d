const SCHEME = /^[a-z][a-z\d+.-]*:\/\//i;
const SUBDOMAINS = /^\*\./;
const DEFAULT_PORTS: Record<string, string> = { "http:": "80", "https:": "443" };

/** A site is a host, or `*.` and a host for those under it. A port and a path narrow it, and a scheme is ignored. */
export function isSite(site: string): boolean {
  return parseSite(site) !== null;
}

export function isOnSite(address: string, site: string): boolean {
  const url = parseUrl(address);
  const wanted = parseSite(site);
  if (!url || !wanted) return false;
  const host = normalHost(url);
  return (
    (wanted.subdomains ? host.endsWith(`.${wanted.host}`) : host === wanted.host) &&
    (!wanted.port || wanted.port === (url.port || DEFAULT_PORTS[url.protocol])) &&
    `${url.pathname}/`.startsWith(`${wanted.path}/`)
  );
}

/** An address for a message: its host alone, since the rest may hold a secret. */
export function siteName(address: string): string {
  return parseUrl(address)?.host || "that address";
}

function parseSite(site: string): { host: string; subdomains: boolean; port?: string; path: string } | null {
  const bare = site.replace(SCHEME, "").replace(/\/\**$/, "");
  const named = bare.replace(SUBDOMAINS, "");
  const url = /[*\s@?#]/.test(named) ? null : parseUrl(named);
  if (!url) return null;
  const port = /^[^/]*:(\d+)(\/|$)/.exec(named)?.[1];
  return { host: normalHost(url), subdomains: named !== bare, port, path: url.pathname.replace(/\/$/, "") };
}

function parseUrl(address: string): URL | null {
  const whole = SCHEME.test(address) ? address : `https://${address}`;
  return URL.canParse(whole) ? new URL(whole) : null;
}

function normalHost({ hostname }: URL): string {
  return hostname.toLowerCase().replace(/\.$/, "");
}
