import { Refusal } from "@/lib/base/refusal";
import type { OldLog } from "@/lib/commands/prune";
import { firstDayKept, listReliances, reliesOn } from "@/lib/history/retention/pruning";
import { readLogFacts, logsIn, removeLog } from "@/server/store/activity-logs";
import { LEDGER_FILE } from "@/server/system/paths";
import type { Handlers } from "./define";

export const pruneHandlers: Handlers<"prune"> = {
  prune({ dryRun }, { project, workspace: { settings, ledger, envelopes }, now }) {
    const { root } = project;
    const retention = settings.retention ?? null;
    const logs = logsIn(root);
    if (retention === null) return { dryRun, retention, removed: [], kept: [], recent: logs.length };
    if (project.workspace.faults.some(({ path }) => path === LEDGER_FILE)) {
      const fault = "The ledger is damaged, so what tasks rely on is unknown";
      throw new Refusal("unreadable", `${fault}. Nothing was removed. See \`holdpoint doctor\`.`);
    }

    const firstDay = firstDayKept(retention, now);
    const reliances = listReliances(ledger, envelopes);
    const old = logs
      .filter(({ day }) => day < firstDay)
      .map((log): OldLog => {
        const facts = readLogFacts(root, log, (id) => ledger.resolveAgent(id));
        const neededBy = reliances.filter((each) => reliesOn(each, facts)).map(({ task, why }) => ({ task, why }));
        return { path: log.path, bytes: log.bytes, neededBy };
      });
    const removed = old.filter(({ neededBy }) => neededBy.length === 0);
    const kept = old.filter(({ neededBy }) => neededBy.length > 0);
    if (!dryRun) for (const log of removed) removeLog(root, log);
    return { dryRun, retention, removed, kept, recent: logs.length - old.length };
  },
};
