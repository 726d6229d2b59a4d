import { expect, test } from "vitest";
import { parseHostname, hostAliases } from "./addresses";

const v4 = (address: string, internal = false) => ({ address, family: "IPv4" as const, internal });
const v6 = (address: string, internal = false) => ({ address, family: "IPv6" as const, internal });
const lo = [v4("127.0.0.1", true), v6("::1", true)];
const laptop = () => ({ lo, docker0: [v4("172.17.0.1")], wlan0: [v6("fe80::1"), v6("2001:db8::7"), v4("192.0.2.7")] });

test("every interface means this machine's own addresses, with the network's before a container's", () => {
  expect(hostAliases("0.0.0.0", laptop)).toEqual(["192.0.2.7", "172.17.0.1", "127.0.0.1", "localhost"]);
  expect(hostAliases("[::]", laptop).slice(0, 3)).toEqual(["192.0.2.7", "[2001:db8::7]", "172.17.0.1"]);
  expect(hostAliases("0.0.0.0", () => ({ lo }))).toEqual(["127.0.0.1", "localhost"]);
});

test("one address answers to no other", () => {
  expect(hostAliases("192.0.2.7", laptop)).toEqual(["192.0.2.7"]);
  expect(hostAliases("127.0.0.1", laptop)).toEqual(["127.0.0.1", "localhost"]);
});

test("a host is spelled as a browser will send it", () => {
  expect(["Desk.local", "::", "[::1]", "0"].map(parseHostname)).toEqual(["desk.local", "[::]", "[::1]", "0.0.0.0"]);
});

test.each(["", " ", "desk:80", "http://desk", "desk/path", "me@desk", "999.1.1.1"])("%j is no host", (text) => {
  expect(parseHostname(text)).toBeNull();
});
