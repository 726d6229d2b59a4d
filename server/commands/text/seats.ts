import colors from "picocolors";
import type { Approval } from "@/lib/guard/approvals/approval";
import { getLiveness } from "@/lib/seats/liveness";
import type { Presence, Seats } from "@/lib/seats/seat";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { indented, localTime, paragraphs, table } from "./layout";

/** `approval` is there when the request was for a red action. */
export type Answered = Seats & { approval?: Approval };

function renderAnswer({ agent, line, state, expires, always }: Approval): string {
  if (always) return paragraphs(`Approved from now on, by a rule under autonomy in ${SETTINGS_FILE}:`, indented(line));
  const head =
    state === "approved" && expires
      ? `Approved. ${agent} may do this once, until ${localTime(expires)}:`
      : `Denied. ${agent} is told at its next try of:`;
  return paragraphs(head, indented(line));
}

export function renderSeats({ seats, unbound, conflicts, requests, approval }: Answered): string {
  if (approval) return renderAnswer(approval);
  return paragraphs(
    table(
      seats.map(({ seat, holder, presence, task }) => [
        seat,
        holder ?? colors.dim("vacant"),
        task?.id ?? "",
        presence ? lastSeen(presence) : "",
      ]),
      ["SEAT", "HOLDER", "TASK", "LAST SEEN"],
    ),
    unbound.length > 0 &&
      table(
        unbound.map((presence) => [presence.agent, lastSeen(presence)]),
        ["UNBOUND", "LAST SEEN"],
      ),
    conflicts
      .map(
        ({ agent, seat, holder }) =>
          `${colors.yellow("Conflict:")} ${agent} declared ${seat}, which ${holder ?? "nobody"} holds.`,
      )
      .join("\n"),
    requests.length > 0 &&
      table(
        requests.map(({ id, agent, line }) => [id, agent, line]),
        ["REQUEST", "FROM", "COMMAND"],
        // Nobody should approve a command whose end is cut off.
        { overflow: "keep" },
      ),
  );
}

function lastSeen(presence: Presence): string {
  if (!presence.lastSeen) return colors.dim("never");
  const isQuiet = getLiveness(presence, Date.now()) === "quiet";
  return `${localTime(presence.lastSeen)}, ${isQuiet ? "quiet" : presence.state}`;
}
