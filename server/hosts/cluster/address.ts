import { Refusal } from "@/lib/base/refusal";

export interface RedisAddress {
  /** May hold a password, so it is never shown. */
  url: string;
  shown: string;
  /** Names the channels. Redis shares them between its databases, which would otherwise not keep groups apart. */
  prefix: string;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/i;

export function parseRedisAddress(text: string): RedisAddress {
  const url = URL.canParse(text.trim()) ? new URL(text.trim()) : null;
  // An unescaped `/`, `?` or `#` in a password would make a host name of what comes before it.
  const database = url && /^\/?(\d{0,5})$/.exec(url.pathname + url.search + url.hash);
  if (!url?.hostname || !database || !/^rediss?:$/.test(url.protocol) || /%(?![\da-f]{2})/i.test(text)) {
    throw new Refusal(
      "usage",
      "--redis takes redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS. Percent-encode any / ? # or % in the password.",
    );
  }
  if (!url.password && !LOOPBACK.test(url.hostname)) {
    throw new Refusal(
      "usage",
      `Whoever can reach ${url.host} could run code here. Give that Redis a password and put it in the URL, or use a tunnel to localhost.`,
    );
  }
  return { url: url.href, shown: url.host, prefix: `holdpoint:${Number(database[1])}` };
}
