import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { isSetUpFile } from "@/lib/evidence/change/paths";
import { CONNECTORS } from "./connectors";
import { hooksPart } from "@/server/tools/shared/hooks";
import { instructionsPart } from "@/server/tools/shared/instructions";
import { jsonServerPart, tomlServerPart } from "@/server/tools/shared/servers";

const files = Object.values(CONNECTORS).flatMap((each) => each.files(["/my node", "/it's 我的/holdpoint.cjs"]));

test.each(files)(
  "$path: each part is added once, comes out again, and makes no check stale",
  ({ path, blank, parts }) => {
    expect(isSetUpFile(path)).toBe(true);
    for (const part of parts) {
      const added = part.add(blank);
      expect(added).not.toBe(blank);
      expect(part.add(added)).toBe(added);
      expect(part.remove(added)).toBe(blank);
    }
  },
);

test("a hook that the person put in our group stays", () => {
  const part = hooksPart("claude", {}, "grouped");
  const text = '{"hooks":{"Stop":[{"hooks":[{"command":"holdpoint hook claude"},{"command":"say"}]}]}}';
  expect(part.remove(text)).toBe('{"hooks":{"Stop":[{"hooks":[{"command":"say"}]}]}}');
});

test("what the person added to our server survives a new connect", () => {
  const json = jsonServerPart({ command: "new", env: { A: "1" } });
  const added = json.add('{"mcpServers":{"holdpoint":{"command":"old","trust":true,"env":{"B":"2"}}}}');
  expect(JSON.parse(added).mcpServers.holdpoint).toEqual({ command: "new", trust: true, env: { A: "1", B: "2" } });
  const toml = tomlServerPart({ command: "new" }).add('[mcp_servers.holdpoint]\ncommand = "old"\nrequired = true\n');
  expect(parse(toml)).toEqual({ mcp_servers: { holdpoint: { command: "new", required: true } } });
});

test("our TOML tables come out from among the tool's own", () => {
  const ours =
    '[mcp_servers.holdpoint]\nargs = [\n  "mcp",\n]\n\n[mcp_servers.holdpoint.tools.check]\napproval_mode = "approve"';
  const rest = '# Mine\n[mcp_servers.holdpoint2]\ncommand = "x"\n';
  expect(tomlServerPart({}).remove(`a = 1\n\n${ours}\n\n${rest}`)).toBe(`a = 1\n\n${rest}`);
});

test("TOML that cannot take or lose a table is refused", () => {
  const part = tomlServerPart({ command: "x" });
  expect(() => part.add('mcp_servers = { docs = { command = "docs" } }\n')).toThrow("on one line");
  expect(() => part.remove('[mcp_servers]\nholdpoint = { command = "x" }\n')).toThrow("heading of its own");
});

test("instructions keep the text around them, and half a pair of marks is refused", () => {
  const part = instructionsPart("codex");
  expect(part.remove(`${part.add("Before\n")}After\n`)).toBe("Before\nAfter\n");
  expect(() => part.remove("<!-- holdpoint:codex -->\nMy own rules\n")).toThrow("do not form a pair");
});
