import clsx from "clsx";
import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { compose } from "@/components/panels/create/composer";
import { Button } from "@/components/ui/button";
import { agentLabel } from "@/lib/seats/names";
import { ConnectStep, SessionsStep } from "./steps";
import { useGuide } from "./use-guide";

/** Three steps, each ticked by what happens in the project and never by a click. */
export function FirstRun(): ReactNode {
  const guide = useGuide();
  if (!guide) return null;
  const { heard, seated, newcomer, hasTask, hasSessions, dismiss } = guide;
  const steps = [
    {
      title: "Connect an agent",
      done: heard && `Events from ${agentLabel(heard)} have arrived.`,
      todo: <ConnectStep />,
    },
    {
      title: "Turn prompts into tasks",
      done: hasSessions
        ? "Each prompt that edits a file becomes a task."
        : seated && `Off. ${seated.seat} takes written tasks.`,
      todo: <SessionsStep newcomer={newcomer} />,
    },
    {
      title: "Ask for a change",
      done: hasTask && "The first task is on the board.",
      todo: (
        <>
          <p>
            {seated && !hasSessions
              ? "Say what to do, and what “done” must show. Then tell the agent to take its next task."
              : "Prompt your agent as usual. Its first edit puts a card here, and its “done” gets a verdict."}
          </p>
          <Button
            size="small"
            variant={seated && !hasSessions ? "primary" : "plain"}
            shortcut="N"
            onClick={() => compose("task")}
          >
            Write a task
          </Button>
        </>
      ),
    },
  ];
  const current = steps.find(({ done }) => !done);

  return (
    <section aria-label="Getting started" className={clsx("shrink-0 bg-canvas", hasTask && "border-b")}>
      <div className={clsx("mx-auto space-y-2", hasTask ? "px-4 py-2" : "max-w-4xl px-4 pt-4 sm:px-6 sm:pt-6")}>
        <div className="flex items-center gap-2">
          <h2 className={clsx("font-semibold tracking-tight", !hasTask && "text-base")}>Getting started</h2>
          <output className="flex-1 text-xs text-muted">
            {steps.filter(({ done }) => done).length} of {steps.length} done
          </output>
          <Button variant="quiet" size="icon" aria-label="Hide the guide" title="Hide the guide" onClick={dismiss}>
            <X />
          </Button>
        </div>
        <ol className="grid grid-cols-1 rounded-xl border bg-raised shadow-xs max-md:divide-y md:grid-cols-[minmax(0,9fr)_minmax(0,5fr)_minmax(0,5fr)] md:divide-x">
          {steps.map((step, index) => (
            <li
              key={step.title}
              data-done={Boolean(step.done)}
              aria-current={step === current ? "step" : undefined}
              className="space-y-2 p-3.5 text-xs wrap-anywhere text-muted"
            >
              <h3 className={clsx("flex items-center gap-2 text-sm font-medium", !step.done && "text-ink")}>
                <span
                  className={clsx(
                    "grid size-5 place-items-center rounded-full text-2xs",
                    step.done
                      ? "bg-accent-wash text-accent"
                      : step === current
                        ? "bg-ink text-surface"
                        : "bg-wash text-muted",
                  )}
                >
                  {step.done ? <Check aria-label="Done" strokeWidth={3} /> : index + 1}
                </span>
                {step.title}
              </h3>
              {step.done ? <p>{step.done}</p> : step.todo}
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}
