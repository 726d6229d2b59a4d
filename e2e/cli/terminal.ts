import fs from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { expect } from "@/e2e/support/fixtures";
import type { Sandbox } from "@/e2e/support/sandbox";

/** Puts stand-ins for coding tools on a PATH that has no real ones. Returns the environment that uses it. */
export async function withTools(folder: Sandbox, tools: Record<string, string>) {
  const bin = `${folder.base}/bin`;
  await folder.sh(`for name in node git sh; do ln -s "$(command -v $name)" "${bin}/$name"; done`);
  for (const [name, script] of Object.entries(tools))
    fs.writeFileSync(`${bin}/${name}`, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { PATH: bin };
}

/** Runs a line in a real terminal. */
export function inTerminal(folder: Sandbox, line: string, { PATH } = { PATH: folder.env.PATH }) {
  const command = ["sh", "-c", `PATH="$TEST_PATH"; exec ${line}`];
  const args = process.platform === "linux" ? ["-qec", command[2], "/dev/null"] : ["-q", "/dev/null", ...command];
  const { child, closed } = folder.start("script", args, { env: { SHELL: "/bin/sh", TEST_PATH: PATH ?? "" } });
  let printed = "";
  child.stdout.setEncoding("utf8").on("data", (text) => (printed += text));
  const screen = () => stripVTControlCharacters(printed).replaceAll("\r", "");
  return {
    async answer(prompt: string, keys: string) {
      await expect.poll(screen).toContain(prompt);
      child.stdin.write(keys);
    },
    async ended() {
      const [status] = await closed;
      return { status, screen: screen() };
    },
  };
}
