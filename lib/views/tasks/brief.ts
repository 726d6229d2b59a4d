import { code } from "@/lib/base/words";
import type { Contract } from "@/lib/evidence/change/contract";
import { withoutActingAsLine } from "@/lib/fcop/acting-as";
import { reasonWithComments } from "@/lib/fcop/line-comment";
import { PAST_TENSE } from "@/lib/judgments/judgment";
import type { TaskDetail } from "./views";

/** All that an agent needs to go on with a task, as Markdown. */
export function taskBrief(task: TaskDetail): string {
  const { id, title, sender, seat, stage, acceptance, contract, evidence } = task;
  const last = task.judgments.findLast(({ integrity }) => integrity !== "unwitnessed");
  const gaps = evidence.rows.filter(({ state }) => state !== "met");
  return [
    `# ${id}: ${title}`,
    `From ${sender} to ${seat}. It is in ${stage}, and ${acceptance}.`,
    withoutActingAsLine(task.body),
    contract && section("Contract", termsIn(contract, task)),
    section(
      "Missing",
      gaps.map(({ fact, state, found }) => `${fact} (${state}): ${found}`),
    ),
    last?.action &&
      `## Last judgment\n\n${PAST_TENSE[last.action]} by ${last.by}${last.reason ? `: ${reasonWithComments(last.record ?? last)}` : "."}`,
    `## Next\n\n${nextStep(task)}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function section(heading: string, items: string[]): string | null {
  return items.length > 0 ? `## ${heading}\n\n${items.map((item) => `- ${item}`).join("\n")}` : null;
}

function termsIn(
  { commit, files, untouched, verify_by: verifier, criteria = [] }: Contract,
  { checks }: TaskDetail,
): string[] {
  return [
    ...(commit ? ["Commit the work"] : []),
    ...files.map((file) => `Deliver ${code(file)}`),
    ...untouched.map((file) => `Do not change ${code(file)}`),
    ...checks.checks.map(({ name, command }) => `Pass the check ${name}${command ? `: ${code(command)}` : ""}`),
    ...criteria.map(
      (text, at) => `Criterion ${at + 1}: ${text} (name its test in the report: \`--proves ${at + 1}=TEST\`)`,
    ),
    ...(verifier ? [`${verifier} will run the checks again in a clean checkout`] : []),
  ];
}

function nextStep({ id, stage, acceptance, waitsFor, verifies, claim, contract, evidence }: TaskDetail): string {
  if (acceptance === "accepted" || acceptance === "void") return "Nothing. This task is over.";
  if (acceptance === "escalated") return "Wait for ADMIN's decision.";
  if (stage === "inbox" && acceptance === "blocked") return "Wait until a judge releases it.";
  if (stage === "inbox" && waitsFor.length > 0)
    return `Wait until these are accepted: ${waitsFor.map((task) => task.id).join(", ")}.`;
  if (stage === "inbox") return `Claim it with \`holdpoint task claim ${id}\`.`;
  if (stage !== "active" || (claim?.kind === "report" && evidence.complete)) return "Wait for a judge's decision.";
  const check = verifies ? `check ${id} --fresh` : contract?.checks.length ? `check ${id}` : `evidence ${id}`;
  const report = `report ${id} -m "…"${contract?.commit ? " --commit HEAD" : ""}`;
  return `Go on with this same task. Run \`holdpoint ${check}\`, then \`holdpoint ${report}\`. If you cannot finish, report with \`--status blocked\` and say why.`;
}
