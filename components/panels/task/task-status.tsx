import clsx from "clsx";
import type { ReactNode } from "react";
import { acceptanceLook, claimLook, shownClaim, STAGE_LOOKS } from "@/components/parts/looks/task";
import { TONE_TEXT, type Look } from "@/components/ui/badge";
import { Sentence } from "@/components/ui/sentence";
import { Time } from "@/components/ui/time";
import type { Claim } from "@/lib/fcop/judgment-record";
import type { Task } from "@/lib/views/tasks/views";

const NO_CLAIM: Look = { label: "No claim", tone: "neutral" };

const CLAIM_SOURCES: Record<Claim["kind"], string> = {
  report: "report",
  subagent_end: "sub-agent",
  turn_end: "end of turn",
};

/** The three things that never merge: what is claimed, where the file is, and what was decided. */
export function TaskStatus({ task }: { task: Task }): ReactNode {
  const claim = shownClaim(task);
  const { verdict, stage, stageSince } = task;
  return (
    <div className="overflow-hidden rounded-lg border">
      <dl className="grid divide-line @max-md:divide-y @md:grid-cols-3 @md:divide-x">
        <Aspect name="Claim" look={claimLook(task) ?? NO_CLAIM}>
          {claim && (
            <>
              {claim.by}’s {CLAIM_SOURCES[claim.kind]}, <Time at={claim.at} />
            </>
          )}
        </Aspect>
        <Aspect name="Stage" look={{ ...STAGE_LOOKS[stage], tone: "outline" }}>
          {stageSince && (
            <>
              since <Time at={stageSince} />
            </>
          )}
        </Aspect>
        <Aspect name="Acceptance" look={acceptanceLook(task)}>
          {verdict && task.acceptance !== "unjudged" && (
            <>
              by {verdict.by}, <Time at={verdict.at} />
              {verdict.override && <span className="font-medium text-caution">, by override</span>}
            </>
          )}
        </Aspect>
      </dl>
      {claim?.text && (
        <figure className="items-baseline gap-3 border-t bg-canvas px-3 py-2 @md:flex">
          <blockquote className="max-h-19 min-w-0 flex-1 overflow-y-auto wrap-anywhere whitespace-pre-wrap">
            <Sentence text={claim.text.trim()} />
          </blockquote>
          <figcaption className="text-2xs text-muted">Its own words, not proof</figcaption>
        </figure>
      )}
    </div>
  );
}

function Aspect({ name, look, children }: { name: string; look: Look; children: ReactNode }): ReactNode {
  const { label, tone, icon: Icon } = look;
  return (
    <div data-standing={name.toLowerCase()} className="min-w-0 px-3 py-1.5">
      <dt className="text-2xs text-muted">{name}</dt>
      <dd className={clsx("flex items-center gap-1.5 py-px font-semibold", TONE_TEXT[tone])}>
        {Icon && <Icon />}
        {label}
      </dd>
      <dd className="text-2xs wrap-anywhere text-muted">{children}</dd>
    </div>
  );
}
