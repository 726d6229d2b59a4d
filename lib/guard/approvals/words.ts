import { formatAge } from "@/lib/base/age";
import type { Approval } from "./approval";

export const APPROVAL_MINUTES = 60;

/** What the agent is told. */
export function answerFor({ request, state, expires, denial, followsExpiry }: Approval): string {
  switch (state) {
    case "pending": {
      const before = denial === null ? "" : ` ADMIN denied it before${because(denial)}`;
      const lapse = followsExpiry ? "Your earlier approval expired. " : "";
      return `${lapse}It waits for ADMIN as request ${request}, on the dashboard or with \`holdpoint approve ${request}\` in their own terminal. Once it is approved, repeat exactly the same call from the same folder. Do not look for another way to do it.${before}`;
    }
    case "approved":
      return `ADMIN approved request ${request}. You may do exactly this, from the same folder, once, until ${expires}.`;
    case "denied":
      return `ADMIN denied request ${request}${because(denial)} Do not repeat it, or do it another way.`;
    case "used":
      return `ADMIN approved request ${request}, and that approval is now used.`;
  }
}

function because(reason: string | null): string {
  return reason ? `: “${reason}”.` : ".";
}

/** What ADMIN should know besides the action, each with its label. */
export function approvalDetails(approval: Approval): [label: string, text: string][] {
  const { at, folder, rule, why, message, fetches, denial, hidesCode, standing } = approval;
  const rows: [string, string | null][] = [
    ["Warning", hidesCode ? "The masked part runs a command, which you cannot see here" : null],
    ["Folder", folder],
    ["Rule", `${rule}: ${why}`],
    ...fetches.map(({ remote, at: fetched }): [string, string] => [
      "Remote",
      fetched
        ? `${remote} was last fetched ${formatAge(fetched, Date.parse(at))} before the request`
        : `${remote} was never fetched here, by git's records`,
    ]),
    ...standing.flatMap(({ tool }): [string, string][] =>
      tool ? [["Always", `would allow ${tool} with any input`]] : [],
    ),
    ["It says", message],
    ["Denied before", denial === "" ? "No reason was given" : denial],
  ];
  return rows.filter((row): row is [string, string] => row[1] !== null);
}
