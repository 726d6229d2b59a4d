import colors from "picocolors";
import type { Answered, Identity, seatCommands } from "@/lib/commands/seats";
import { getLiveness } from "@/lib/seats/liveness";
import type { Presence } from "@/lib/seats/seat";
import { renderActivity } from "./activity";
import { renderAnswer } from "./approvals";
import { localTime, paragraphs, table } from "./layout";
import type { Renderers } from "./renderer";

export const seatRenderers: Renderers<keyof typeof seatCommands> = {
  "seat list": { text: renderSeats },
  "seat assign": { text: renderSeats },
  "seat vacate": { text: renderSeats },
  "seat declare": { text: renderIdentity },
  "seat dismiss": { text: renderSeats },
  "seat continue": { text: renderSeats },
  "seat history": { text: renderActivity },
  approve: { text: renderSeats },
  deny: { text: renderSeats },
  whoami: { text: renderIdentity },
};

function renderSeats({ seats, unbound, conflicts, requests, approval }: Answered): string {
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

function renderIdentity({ kind, agent, seat, judges, task }: Identity): string {
  if (kind === "admin") return "You are ADMIN, the person. You assign seats, and may judge.";
  if (!seat) {
    return `You are ${agent ?? "an agent with no id"}, and hold no seat. You may read and draft, but not claim, dispatch, report or judge.`;
  }
  return `You are ${agent}, and hold ${seat}.${judges ? " You may judge others' work." : ""}${task ? ` You are working on ${task}.` : ""}`;
}

function lastSeen(presence: Presence): string {
  if (!presence.lastSeen) return colors.dim("never");
  const isQuiet = getLiveness(presence, Date.now()) === "quiet";
  return `${localTime(presence.lastSeen)}, ${isQuiet ? "quiet" : presence.state}`;
}
