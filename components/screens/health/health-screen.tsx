import { Check, RefreshCw, ShieldCheck, Wrench } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useCommand } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { CommandButton } from "@/components/ui/command-button";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, Screen, Waiting } from "@/components/ui/screen";
import { Sentence } from "@/components/ui/sentence";
import { count } from "@/lib/base/words";
import { byKind, isProblem } from "@/lib/views/health/finding";
import type { Health } from "@/server/commands/doctor";
import { FindingGroup } from "./finding-group";
import { Tools } from "./tools";
import { recheck, useHealth } from "./use-health";

/** Stray copies and tools' settings lie outside what the server watches. */
const RECHECK_MS = 10_000;

export function HealthScreen(): ReactNode {
  const { result, refusal, findings } = useHealth();
  const [outcome, setOutcome] = useState<Health | null>(null);
  const repair = useCommand("doctor", (done) => {
    setOutcome(done);
    recheck();
  });

  useEffect(() => {
    const timer = setInterval(recheck, RECHECK_MS);
    return () => clearInterval(timer);
  }, []);

  const problems = findings.filter(isProblem).length;
  const safe = findings.filter(({ repairable }) => repairable).length;

  return (
    <Screen
      title="Health"
      bar={
        <>
          <p className="mr-auto text-xs text-muted">{problems > 0 && count(problems, "problem")}</p>
          <Button size="small" variant="quiet" onClick={recheck}>
            <RefreshCw /> Check again
          </Button>
          {safe > 0 && (
            <CommandButton
              runs={repair}
              input={{ repair: true }}
              variant="primary"
              title="Deletes nothing, and changes no judgment"
            >
              <Wrench />
              Repair {safe} safely
            </CommandButton>
          )}
        </>
      }
    >
      <Page>
        <RefusalNote refusal={repair.refusal ?? refusal} />
        {outcome && <Outcome outcome={outcome} />}
        {!result && !refusal && <Waiting>Examining the workspace…</Waiting>}
        {result && problems === 0 && (
          <EmptyState icon={ShieldCheck} title="No problems found">
            <p>Every file can be read, each task is where it should be, and each judgment is as it was made.</p>
          </EmptyState>
        )}
        {byKind(findings).map((group) => (
          <FindingGroup key={group.code} title={group.title} findings={group.findings} />
        ))}
        {result && <Tools connections={result.connections} />}
      </Page>
    </Screen>
  );
}

function Outcome({ outcome: { repaired, findings } }: { outcome: Health }): ReactNode {
  const left = findings.filter(isProblem).length;
  return (
    <section
      aria-live="polite"
      aria-label="Repair"
      className="space-y-2 rounded-lg border bg-surface px-3.5 py-3 text-xs"
    >
      <p className="flex items-center gap-2 font-semibold">
        <Check className="text-pass" />
        Repaired {repaired?.length ?? 0}. {left > 0 && `Left ${count(left, "problem")} for you to decide.`}
      </p>
      {repaired?.map(({ path, did }) => (
        <p key={path} className="wrap-anywhere">
          <code>{path}</code>
          <span className="block text-muted">
            <Sentence text={did} />
          </span>
        </p>
      ))}
    </section>
  );
}
