import colors from "picocolors";
import { clipped } from "@/lib/base/words";
import { abbreviated } from "@/lib/fcop/names";
import type { Attempt } from "@/lib/fcop4/attempts";
import { BEGINNINGS, FAMILY_STATES, lineageWords } from "@/lib/views/tasks/lineage-words";
import type { FamilyView, Report } from "@/lib/views/tasks/views";
import { localTime, table } from "./layout";

export function renderAttempts(attempts: Attempt[]): string {
  if (attempts.length === 0) return "";
  return table(
    attempts.map(({ number, began, by, at }) => [String(number), `${BEGINNINGS[began]} by ${by}`, localTime(at)]),
    ["ATTEMPT", "BEGAN", "WHEN"],
  );
}

export function renderReports(reports: Report[]): string {
  if (reports.length === 0) return "";
  return table(
    reports.map(({ status, sender, path, lineage }) => [
      status,
      sender,
      ...(lineage ? [String(lineage.attempt ?? "-"), lineageWords(lineage)] : []),
      path,
    ]),
    ["REPORT", "FROM", ...(reports.some(({ lineage }) => lineage) ? ["ATTEMPT", "STANDING"] : []), "PATH"],
  );
}

export function renderFamily(family: FamilyView | null): string {
  if (!family) return "";
  const { root, branches, digest, state, convergence } = family;
  return [
    table(
      [
        ["root", abbreviated(root.id), root.stage, "", clipped(root.title, 60)],
        ...branches.map(({ id, stage, head, title }) => [
          "branch",
          abbreviated(id),
          stage,
          head ? abbreviated(head) : "none",
          clipped(title, 60),
        ]),
      ],
      ["FAMILY", "ID", "STAGE", "REPORT", "TITLE"],
    ),
    FAMILY_STATES[state] + (convergence ? ` (${abbreviated(convergence.id)} from ${convergence.by})` : ""),
    ...(digest ? [colors.dim(`Family digest ${digest}`)] : []),
  ].join("\n");
}
