import { idFromName, shortId } from "@/lib/fcop/names";
import type { TeamFact } from "@/lib/ledger/entries/team";
import { JOB_WORDS, turnEnding } from "@/lib/team/words";
import type { Lines } from "./lines";

const taskNumber = (task: string): string => shortId(idFromName(task));

export const teamLines: Lines<TeamFact["type"]> = {
  team_started: () => ({ kind: "team", text: "Started the team", outcome: "started" }),
  team_stopped: () => ({ kind: "team", text: "Stopped the team", outcome: "stopped" }),
  turn_started: ({ seat, job, task }) => ({
    kind: "team",
    text: `Woke ${seat} to ${JOB_WORDS[job]} ${taskNumber(task)}`,
  }),
  turn_ended: ({ seat, task, outcome, detail }) => ({
    kind: "team",
    text: `${seat}'s turn on ${taskNumber(task)} ${turnEnding({ outcome, detail })}`,
    outcome,
  }),
  limit_reached: ({ seat, task, limit }) => ({
    kind: "team",
    text: `${seat} is out of ${limit} on ${taskNumber(task)}`,
    outcome: "limit",
  }),
  limit_lifted: ({ seat, task }) => ({ kind: "team", text: `Let ${seat} try ${taskNumber(task)} again` }),
  seat_paused: ({ seat }) => ({ kind: "team", text: `Paused ${seat}`, outcome: "paused" }),
  seat_resumed: ({ seat }) => ({ kind: "team", text: `Resumed ${seat}`, outcome: "resumed" }),
};
