import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { isSetUpFile } from "@/lib/evidence/change/paths";
import { CONNECTORS } from "./connectors";
import { hooksPart } from "@/server/tools/shared/hooks";
import { instructionsPart } from "@/server/tools/shared/instructions";
import { jsonServerPart, tomlServerPart } from "@/server/tools/shared/servers";

const program = ["/my node", "/it's 我的/holdpoint.cjs"] as const;
const files = Object.values(CONNECTORS).flatMap((each) => each.files(program));

test.each(files)(
  "$path: each part is added once, comes out again, and makes no check stale",
  ({ path, blank, parts }) => {
    expect(isSetUpFile(path)).toBe(true);
    for (const part of parts) {
      const added = part.add(blank);
      expect(added).not.toBe(blank);
      expect(added).not.toMatch(/my node|我的/);
      expect(part.add(added)).toBe(added);
      expect(part.remove(added)).toBe(blank);
    }
  },
);

test("a hook that the person put in our group stays", () => {
  const part = hooksPart("claude", program, { timeouts: {}, stop: "Stop", shape: "grouped" });
  const text = '{"hooks":{"Stop":[{"hooks":[{"command":"holdpoint hook claude"},{"command":"say"}]}]}}';
  expect(part.remove(text)).toBe('{"hooks":{"Stop":[{"hooks":[{"command":"say"}]}]}}');
});

test("a stop hook of 0.1.0 works until checks are to run in it, and connect raises its limit", () => {
  const part = hooksPart("claude", ["/node", "/holdpoint.cjs"], {
    timeouts: { Stop: 900 },
    stop: "Stop",
    shape: "grouped",
  });
  const old = '{"hooks":{"Stop":[{"hooks":[{"command":"/node /holdpoint.cjs hook claude","timeout":10}]}]}}';
  expect([part.works(old, false), part.works(old, true), part.works(part.add(old), true)]).toEqual([true, false, true]);
  expect(part.works(old.replace("/node", "/gone"), false)).toBe(false);
});

test("what the person added to our server survives a new connect", () => {
  const json = jsonServerPart({ command: "new", env: { A: "1" } }, program);
  const added = json.add('{"mcpServers":{"holdpoint":{"command":"old","trust":true,"env":{"B":"2"}}}}');
  expect(JSON.parse(added).mcpServers.holdpoint).toEqual({ command: "new", trust: true, env: { A: "1", B: "2" } });
  const toml = tomlServerPart({ command: "new" }, program).add(
    '[mcp_servers.holdpoint]\ncommand = "old"\nrequired = true\n',
  );
  expect(parse(toml)).toEqual({ mcp_servers: { holdpoint: { command: "new", required: true } } });
});

test("our TOML tables come out from among the tool's own", () => {
  const ours =
    '[mcp_servers.holdpoint]\nargs = [\n  "mcp",\n]\n\n[mcp_servers.holdpoint.tools.check]\napproval_mode = "approve"';
  const rest = '# Mine\n[mcp_servers.holdpoint2]\ncommand = "x"\n';
  expect(tomlServerPart({}, program).remove(`a = 1\n\n${ours}\n\n${rest}`)).toBe(`a = 1\n\n${rest}`);
});

test("TOML that cannot take or lose a table is refused", () => {
  const part = tomlServerPart({ command: "x" }, program);
  expect(() => part.add('mcp_servers = { docs = { command = "docs" } }\n')).toThrow("on one line");
  expect(() => part.remove('[mcp_servers]\nholdpoint = { command = "x" }\n')).toThrow("heading of its own");
});

test("instructions keep the text around them, and half a pair of marks is refused", () => {
  const part = instructionsPart("codex");
  expect(part.remove(`${part.add("Before\n")}After\n`)).toBe("Before\nAfter\n");
  expect(() => part.remove("<!-- holdpoint:codex -->\nMy own rules\n")).toThrow("do not form a pair");
});
