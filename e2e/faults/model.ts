// The board's rules once more, with none of Holdpoint's code, so that the two cannot share a mistake.
import { ok } from "node:assert/strict";

const NEXT_STAGES = {
  inbox: ["active"],
  active: ["review"],
  review: ["active", "done"],
  done: ["active", "archive"],
  archive: [],
};

/** Takes the ledger's entries in order, and throws at one that the rules forbid. */
export class Model {
  readonly tasks = new Map();
  readonly holders = new Map();
  /** Each REVIEW's task. */
  readonly reviews = new Map();
  readonly reports = new Set();

  apply(entry) {
    const must = (holds, rule) => ok(holds, `${rule}: ${JSON.stringify(entry)}`);
    const task = this.tasks.get(entry.task);
    const moveTo = (stage) => {
      must(NEXT_STAGES[task.stage].includes(stage), `No move leads from ${task.stage} to ${stage}`);
      task.stage = stage;
    };
    const { agent, seat } = entry.by;
    if (entry.task) must(agent === "ADMIN" || this.holders.get(seat) === agent, "Only a seat's holder acts in it");

    switch (entry.type) {
      case "seat_assigned":
        must(!this.holders.has(entry.seat), "A seat has one holder");
        return void this.holders.set(entry.seat, entry.agent);
      case "seat_vacated":
        must(this.holders.get(entry.seat) === entry.agent, "Only its holder leaves a seat");
        return void this.holders.delete(entry.seat);
      case "task_created": {
        must(!task, "A task is created once");
        const { task: name, verifies, contract } = entry;
        const created = { name, verifies, stage: "inbox", needsVerifying: Boolean(contract?.verify_by) };
        if (verifies) this.tasks.get(verifies).verification = created;
        return void this.tasks.set(name, created);
      }
      case "task_claimed":
        must(seat === (task.verifies ? "QA" : "DEV"), "Only its recipient claims a task");
        must(!task.outcome, "A task that is over is not claimed");
        must(!task.claimant || task.claimant === agent || this.holders.get(seat) !== task.claimant, "One claimant");
        if (task.stage !== "active") moveTo("active");
        task.claimant = agent;
        return;
      case "report":
        must(task.stage === "active", "Only active tasks take reports");
        must(!this.reports.has(entry.report), "A report's name is used once");
        this.reports.add(entry.report);
        task.isReported = true;
        return task.verifies && moveTo("review");
      case "verification_closed":
        task.outcome = entry.outcome;
        return entry.outcome === "accepted" && moveTo("done");
      case "task_archived":
        must(task.verification?.stage !== "done", "A verification is archived with its task");
        return moveTo("archive");
      case "judgment": {
        const { action, override } = entry.record;
        must(agent === "ADMIN" || seat === "PM", "Only ADMIN and PM judge");
        must(!this.reviews.has(entry.review), "A judgment's name is used once");
        must(action === "reopen" ? task.outcome : !task.outcome, "Only a task that is over is reopened, and no more");
        if (action === "release" || action === "accept") must(task.isReported || override, "A gate needs a report");
        if (action === "accept" && task.needsVerifying) {
          must(task.verification?.isReported || override, "Acceptance needs the verifier's report");
        }
        this.reviews.set(entry.review, task);
        entry.moves.forEach(moveTo);
        must(action === "accept" || !entry.moves.includes("done"), "Only acceptance leads to done");
        if (action === "accept") must(task.stage === "done", "An accepted task is done");
        task.outcome = { accept: "accepted", cancel: "void" }[action];
        if (action === "block" || action === "reopen") task.isReported = false;
      }
    }
  }
}
