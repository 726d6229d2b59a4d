import colors from "picocolors";
import * as z from "zod";
import type { Action, Reading } from "@/lib/activity/action";
import type { Colour } from "@/lib/base/colours";
import { readAction } from "@/lib/guard/policy/read-action";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { paragraphs, table, wrapped } from "@/server/commands/text/layout";
import { DISK, resolveFolders } from "@/server/guard/folders";
import { parseSettings } from "@/server/store/settings-file";
import { defineCommand } from "./define";
import { textField } from "./fields";

interface Classified extends Reading {
  /** How the edits to the settings that ADMIN has yet to accept would change the answer. */
  onceAccepted?: Pick<Reading, "colour" | "rule" | "why">;
}

const LOOKS: Record<Colour, { paint: (text: string) => string; meaning: string }> = {
  green: { paint: colors.green, meaning: "goes ahead, and is logged" },
  yellow: { paint: colors.yellow, meaning: "goes ahead, and is flagged" },
  red: { paint: colors.red, meaning: "needs ADMIN's approval under `guard: enforce`" },
  unknown: { paint: colors.magenta, meaning: "stops like red" },
};

const classifyInput = z.strictObject({
  line: textField.trim().min(1).describe("a shell line, in quotes"),
  as: z
    .enum(["shell", "tool", "read", "write"])
    .default("shell")
    .describe("take it as a tool's name, or as a path that is read or written"),
});

export const classifyCommands = {
  classify: defineCommand({
    summary: "Show the colour of a shell line, and the rule that gives it. Nothing is run",
    details: [
      "The line is read as Bash, and its worst part gives the colour. Pipes, substitutions, redirections, cd and " +
        "variables are followed, and so are wrappers such as bash -c, sudo, xargs and npx. Links are followed in " +
        "what it writes, but not in what it reads. Most PowerShell is unknown.",
      "Another server's MCP tool goes by the words in its name: get or list is green; send, create or merge is " +
        "red; the rest are unknown.",
    ],
    example: "holdpoint classify 'npm test && git push'",
    section: "share",
    access: "anyone",
    writes: false,
    positional: ["line"],
    input: classifyInput,
    run(input, { session: { worktree, cwd }, project, workspace }): Classified {
      const action = toAction(input);
      const folders = resolveFolders(cwd, { root: project.root, worktree, cwd });
      const reading = readAction(action, folders, workspace.settings, DISK);
      const { waiting } = project.configuration;
      if (!waiting || waiting.fault) return reading;
      const { colour, rule, why } = readAction(action, folders, parseSettings(waiting.text), DISK);
      return colour === reading.colour ? reading : { ...reading, onceAccepted: { colour, rule, why } };
    },
    text: renderClassified,
  }),
};

function toAction({ line, as }: z.output<typeof classifyInput>): Action {
  switch (as) {
    case "shell":
      return { kind: "shell", command: line };
    case "tool":
      return { kind: "tool", name: line, input: "{}" };
    case "read":
      return { kind: "read", paths: [line] };
    case "write":
      return { kind: "edit", writes: [{ path: line, how: "edit" }] };
  }
}

function renderClassified(classified: Classified): string {
  const { colour, rule, why, reads, writes, discards, addresses, duties, onceAccepted } = classified;
  const { paint, meaning } = LOOKS[colour];
  const facts = Object.entries({
    Rule: [rule],
    Why: [why],
    Reads: reads,
    Writes: writes.map(({ path, how }) => `${path} (${how})`),
    Discards: discards,
    Addresses: addresses,
    Duties: duties,
  }).flatMap(([name, values]) => (values.length > 0 ? [[colors.dim(name), values.join(", ")]] : []));
  return paragraphs(
    `${paint(colour)}: ${meaning}`,
    table(facts, undefined, { overflow: "wrap" }),
    onceAccepted &&
      wrapped(
        `The edits to ${SETTINGS_FILE} would make it ${onceAccepted.colour} (${onceAccepted.rule}). ` +
          "ADMIN puts them in force with `holdpoint config accept`.",
      ),
  );
}
