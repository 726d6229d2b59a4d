import { isIPv6 } from "node:net";
import os from "node:os";

export const LOOPBACK = "127.0.0.1";

type Interfaces = Record<string, Pick<os.NetworkInterfaceInfo, "address" | "family" | "internal">[] | undefined>;

/** A name or an address as a URL spells it, or null if `text` is neither. */
export function parseHostname(text: string): string | null {
  const written = isIPv6(text) ? `[${text}]` : text;
  if (!/^([\w.-]+|\[[\da-f:.]+\])$/i.test(written) || !URL.canParse(`http://${written}`)) return null;
  return new URL(`http://${written}`).hostname;
}

export function isDefaultHost(hostname: string): boolean {
  return hostname === LOOPBACK || hostname === "localhost";
}

/** Whether traffic to it stays on this machine. */
function isLoopback(hostname: string): boolean {
  return /^(127(\.\d+){3}|localhost|\[::1\])$/.test(hostname);
}

/** What leaves the machine is encrypted. */
export function schemeFor(hostname: string): "http" | "https" {
  return isLoopback(hostname) ? "http" : "https";
}

/** The only names that a server listening on `hostname` answers to. The likeliest to reach a phone comes first. */
export function hostAliases(
  hostname: string,
  interfaces: () => Interfaces = os.networkInterfaces,
): [string, ...string[]] {
  if (hostname === LOOPBACK) return [LOOPBACK, "localhost"];
  if (hostname !== "0.0.0.0" && hostname !== "[::]") return [hostname];

  const [first = LOOPBACK, ...rest] = Object.entries(interfaces())
    .flatMap(([name, addresses = []]) => addresses.map((entry) => ({ ...entry, name })))
    .filter(({ family }) => family === "IPv4" || hostname === "[::]")
    // Browsers cannot open a link-local IPv6 address.
    .filter(({ address }) => !address.startsWith("fe80:"))
    .toSorted((a, b) => remoteness(a) - remoteness(b))
    .flatMap(({ address }) => parseHostname(address) ?? []);
  return [first, ...rest, "localhost"];
}

function remoteness({ name, family, internal }: { name: string; family: string; internal: boolean }): number {
  if (internal) return 3;
  if (/^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|utun|tun)/i.test(name)) return 2;
  return family === "IPv4" ? 0 : 1;
}
