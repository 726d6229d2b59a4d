import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { STORY_NAMES, type StoryName } from "@/lib/api/demo";
import { EXAMPLE_TOOL } from "@/lib/tools/tools";
import { runHook } from "@/server/hosts/hook/hook";
import { parseHostname } from "@/server/hosts/web/addresses";
import { sessionIn } from "@/server/context/session";
import { offerSetUp } from "./dialogues";
import { ADAPTERS } from "@/server/tools/adapters";
import { exec } from "./exec";
import { heading } from "./help";
import { launch } from "./launch";
import { readSharedOptions, withSharedOptions } from "./shared-options";

interface ServeFlags {
  port?: number;
  host?: string;
  open: boolean;
  readOnly?: boolean;
  redis?: string;
}

/** The commands that are about this process and its streams, and so exist only on the command line. */
export function addProcessCommands(program: Command): void {
  withSharedOptions(
    program.command("serve").helpGroup(heading("start")),
    "holdpoint serve ../orders-api ../billing --port 0 --no-open",
    [
      'With --json it prints {"url"} when it is ready. Beyond loopback, --host serves HTTPS, and prints a QR code ' +
        "and the fingerprint of its own certificate.",
      "Whoever can use the Redis acts as ADMIN on every machine. The URL is " +
        "redis://[USER:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS; NODE_EXTRA_CA_CERTS names a private " +
        "certificate authority. Each database is a separate group. Give machines that were cloned from one image " +
        "different names, with HOLDPOINT_MACHINE.",
    ],
  )
    .description("Open the dashboard. `holdpoint` alone does this, and offers to set the project up")
    .argument("[dir...]", "the projects, all on one page")
    .option("--port <number>", "0 picks a free one", parsePort)
    .option("--host <address>", "for a phone: an address of this machine, or 0.0.0.0 for all", parseHost)
    .option("--no-open", "do not open a browser")
    .option("--read-only", "refuse every write from the page")
    .addOption(
      new Option("--redis <url>", "share workspaces with the other servers on this Redis").env("HOLDPOINT_REDIS"),
    )
    .action(async (dirs: string[], flags: ServeFlags, command: Command) => {
      const { folder, json } = readSharedOptions(command);
      if (dirs.length === 0 && !flags.readOnly) await offerSetUp(sessionIn(folder), json);
      const { serveInForeground } = await import("@/server/hosts/web/foreground");
      await serveInForeground({ ...flags, hostname: flags.host, folders: dirs.length > 0 ? dirs : [folder], json });
    });

  withSharedOptions(program.command("demo").helpGroup(heading("start")), "holdpoint demo bent", [
    "Scripted agents work through the ordinary commands and hooks, so the commits, tests and verdicts are real. " +
      "wp13 and seats re-enact field reports by the maintainers of FCoP (JoinWell52). The files are removed when " +
      "you stop it.",
  ])
    .description("Play an incident in a temporary repository, and show it live")
    .addArgument(
      new Argument("[incident]", "a false done, a seat given up, or a bent test").choices(STORY_NAMES).default("wp13"),
    )
    .option("--port <number>", "0 picks a free one", parsePort)
    .option("--no-open", "do not open a browser")
    .action(async (story: StoryName, flags: ServeFlags, command: Command) => {
      const { showDemo } = await import("@/server/hosts/demo/show");
      await showDemo(story, { ...flags, json: readSharedOptions(command).json });
    });

  withSharedOptions(program.command("exec").helpGroup(heading("work")), "holdpoint exec -- npm test")
    .description("Run a command, and record its true result as evidence. Exits as the command did")
    .argument("<command...>", "the program and its arguments; no shell reads them")
    .passThroughOptions()
    .action((words: string[], _flags: unknown, command: Command) => exec(words, readSharedOptions(command)));

  withSharedOptions(
    program.command("launch").helpGroup(heading("start")),
    `holdpoint launch DEV -- ${EXAMPLE_TOOL.id}`,
    [
      "The tool gets your terminal, and a new id in HOLDPOINT_AGENT. A held seat is refused: use a slot, such as " +
        "DEV.2. The exit status is 128 plus the number for a signal, and 127 if there is no such program. With " +
        '--json it first prints {"seat","agent"}.',
    ],
  )
    .description("Start your coding tool in a seat, and free the seat when it exits. Exits as the tool did")
    .argument("<seat>", "a role or a slot")
    .argument("[command...]", "after --, the program and its arguments; the one connected tool, if left out")
    .action((seat: string, words: string[], _flags: unknown, command: Command) =>
      launch(seat, words, readSharedOptions(command)),
    );

  withSharedOptions(program.command("mcp"), "holdpoint mcp -C ../orders-api")
    .description("Serve an agent's commands as MCP tools, on standard input and output")
    .action(async (_flags: unknown, command: Command) => {
      const { serveMcp } = await import("@/server/hosts/mcp/serve");
      await serveMcp(readSharedOptions(command).folder);
    });

  withSharedOptions(
    program.command("hook"),
    `echo '{"kind":"shell","agent":"a1","command":"npm test","exit":0}' | holdpoint hook generic`,
  )
    .description("Record an agent's events from standard input")
    .argument("<tool>", [...ADAPTERS.keys()].join(", "))
    .action((tool: string, _flags: unknown, command: Command) => {
      const { folder, json } = readSharedOptions(command);
      return runHook(tool, folder, json);
    });
}

function parseHost(text: string): string {
  const hostname = parseHostname(text);
  if (!hostname) throw new InvalidArgumentError("Give an address or a name, with no port, such as 0.0.0.0.");
  return hostname;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number from 0 to 65535.");
  return Number(text);
}
