import { expect, test } from "vitest";
import { trueCaller } from "./identity";

test.each([
  ["claude", ["bash -c x", "claude --resume"], "agent"],
  ["claude", ["/home/me/.local/share/claude/versions/2.1.358"], "agent"],
  ["codex", ["bash", "/lib/codex-linux-x64/bin/codex exec"], "agent"],
  ["gemini", ["node --max-old-space-size=8000 /usr/bin/gemini"], "agent"],
  ["cursor", ["zsh -c x", "/home/me/.local/share/cursor-agent/versions/1/node index.js"], "agent"],
  ["opencode", ["/bin/bash -c x", "opencode serve"], "agent"],
  ["opencode", ["/bin/bash -l", "opencode serve"], "admin"],
  ["cursor", ["zsh -c x", "/usr/share/cursor/cursor --type=utility"], "admin"],
  ["claude", ["zsh -il", "/usr/share/code/code --type=utility"], "admin"],
  [null, ["bash -c x", "node my-agent.js"], "admin"],
])("where %s started in the last of %j, the caller is %s", (tool, lines, kind) => {
  const processes = lines.map((commandLine, key) => ({ key: `${key}`, commandLine }));
  const callerAfter = (process) =>
    trueCaller(
      { kind: "admin", channel: "cli", processes },
      { ledger: { starts: [{ type: "agent_started", tool, process }] } },
    );
  expect(callerAfter(processes.at(-1).key).kind).toBe(kind);
  expect(callerAfter("another").kind).toBe("admin");
});
