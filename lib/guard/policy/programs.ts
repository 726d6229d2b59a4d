import { hasOption, namesIn, getOperands } from "@/lib/shell/options";
import type { RuleName } from "./built-in";
import type { Row } from "./family";
import { GIT } from "./family-git";
import { SYSTEM } from "./family-system";
import { TOOLCHAINS } from "./family-toolchains";

const FAMILIES = [...GIT, ...TOOLCHAINS, ...SYSTEM];

/** The rule that the tables give a command, if they know it. */
export function ruleOfProgram(program: string, args: readonly string[]): RuleName | undefined {
  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  for (const { programs, valued, rows } of FAMILIES) {
    if (!programs.includes(program) || !namesIn(programs).includes(program)) continue;
    const operands = getOperands(args, valued).filter((operand) => !isAside(program, operand));
    const row = rows.find((each) => holds(each, own, operands));
    if (row) return row.rule;
  }
  return undefined;
}

/** `cargo +nightly` names a toolchain, and `pip install .[dev]` the project itself. */
function isAside(program: string, operand: string): boolean {
  return program === "cargo" ? operand.startsWith("+") : /^\.\/?(\[.*\])?$/.test(operand);
}

function holds({ on, with: option, bare }: Row, args: readonly string[], operands: readonly string[]): boolean {
  if (option && !hasOption(args, option)) return false;
  if (!on) return !bare || operands.length === 0;
  const typed = `${operands.join(".")}.`;
  return namesIn(on).some((name) => (bare ? typed === `${name}.` : typed.startsWith(`${name}.`)));
}
