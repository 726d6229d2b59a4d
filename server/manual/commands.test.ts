import fs from "node:fs";
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import { COMMANDS } from "@/server/commands/table";
import { commandLine } from "@/server/hosts/cli/cli";

const PAGE = "docs/commands.md";
const SHARED_FLAGS = ["-C", "--json"];
/** The commands of the command line alone, where not anyone may call them. */
const PROCESS_ACCESS = { serve: "admin", launch: "admin", team: "admin", mcp: "identified" };

/** `team` is a command too. The other groups only hold commands. */
function withSubcommands(command) {
  const name = command.name();
  const own = command.commands.length === 0 || name === "team" ? [{ name, command }] : [];
  return [...own, ...command.commands.map((each) => ({ name: `${name} ${each.name()}`, command: each }))];
}

function formatArgument(argument) {
  const word = argument.name().toUpperCase() + (argument.variadic ? "…" : "");
  return argument.required ? word : `[${word}]`;
}

function formatFlag({ long, flags, description, mandatory }) {
  const value = flags.match(/<(.+)>/)?.[1].toUpperCase();
  const flag = `${long}${value ? `=${value}` : ""}${description.endsWith("may be repeated") ? "…" : ""}`;
  return mandatory ? flag : `[${flag}]`;
}

function formatItem({ name, command }) {
  const flags = command.options.filter(({ short, long }) => !SHARED_FLAGS.includes(long ?? short)).map(formatFlag);
  const usage = [...command.registeredArguments.map(formatArgument), ...flags].join(" ");
  const who = (COMMANDS[name]?.access ?? PROCESS_ACCESS[name] ?? "anyone").replace("admin", "ADMIN");
  return `- **${name}**${usage && ` \`${usage}\``}${who === "anyone" ? "" : ` (${who})`}: ${command.description()}\n`;
}

test(`${PAGE} has a list for each section of the help (\`npx vitest run server/manual -u\` rewrites them)`, async () => {
  const { commands } = commandLine();
  let page = fs.readFileSync(PAGE, "utf8");
  for (const heading of new Set(commands.map((command) => command.helpGroup()))) {
    const rows = commands.filter((command) => command.helpGroup() === heading).flatMap(withSubcommands);
    const old = new RegExp(`(?<=^## ${heading.slice(0, -1)}\n\n)(- .*\n)+`, "m");
    expect(page).toMatch(old);
    page = page.replace(old, () => rows.map(formatItem).join(""));
  }
  await expect(await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE })).toMatchFileSnapshot(
    `../../${PAGE}`,
  );
});
