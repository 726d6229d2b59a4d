import type { Colour } from "@/lib/base/colours";

/** Every built-in rule, with its colour and the sentence that agents and people are told. */
export const BUILT_IN = {
  read: ["green", "It only reads."],
  verify: ["green", "It runs tests or linters."],
  check: ["green", "It is one of the project's named checks."],
  holdpoint: ["green", "It is a Holdpoint command, which checks its own caller."],
  own_tool: ["green", "It is one of the agent's own tools, and changes no file."],
  scratch: ["green", "It writes only scratch files."],

  edit: ["yellow", "It changes files in the project."],
  git: ["yellow", "It changes the local repository."],
  discard: ["yellow", "It can throw away uncommitted work."],
  lockfile_install: ["yellow", "It installs what the project already asks for."],
  project: ["yellow", "It runs the project's own code or build tools."],
  inline_code: ["yellow", "It runs a snippet of code."],
  fetch: ["yellow", "It fetches from the network."],
  signal: ["yellow", "It signals a process by its id."],

  publish: ["red", "It publishes or deploys work."],
  send: ["red", "It sends data to another machine, or changes something there."],
  install: ["red", "It installs something new."],
  daemon: ["red", "It starts or stops a process that outlives the call."],
  kill_by_name: ["red", "It ends processes that may be another agent's."],
  system: ["red", "It changes the machine, or acts as another user."],
  credentials: ["red", "It touches credentials."],
  protected: ["red", "It changes a protected path."],
  outside: ["red", "It writes outside the worktree and the temp folder."],
  clean_ignored: ["red", "It removes ignored files, which git cannot bring back."],
  history: ["red", "It destroys history or work that every agent here shares."],
  database: ["red", "It wipes a database."],
  disguise: ["red", "It hides from Holdpoint which agent is calling."],

  computed: ["unknown", "What it runs or writes is only known once it runs."],
  unseen_code: ["unknown", "It runs code whose effects cannot be read from the line."],
  unlisted: ["unknown", "No rule covers it."],
  unparsed: ["unknown", "It cannot be read as a shell line."],
} as const satisfies Record<string, readonly [Colour, string]>;

export type RuleName = keyof typeof BUILT_IN;

/** The colour of one part of an action. */
export interface Classification {
  colour: Colour;
  rule: string;
  why: string;
}

/** `subject` is the program, tool or path that the rule was applied to. */
export function mark(rule: RuleName, subject?: string): Classification {
  const [colour, why] = BUILT_IN[rule];
  return { colour, rule, why: subject ? `${why.slice(0, -1)}: ${subject}.` : why };
}

const SEVERITY: readonly Colour[] = ["green", "yellow", "unknown", "red"];

/** The first of the worst. Among greens, anything says more than `read`. */
export function worstMark(marks: readonly Classification[]): Classification {
  const weight = ({ colour, rule }: Classification): number => (rule === "read" ? -1 : SEVERITY.indexOf(colour));
  return marks.reduce((worst, each) => (weight(each) > weight(worst) ? each : worst), mark("read"));
}
