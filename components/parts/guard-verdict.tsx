import { Ban, Circle, CircleQuestionMark, Eye, Octagon, ShieldCheck, Triangle } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, type Look } from "@/components/ui/badge";
import { Sentence } from "@/components/ui/sentence";
import { OUTCOME_WORDS } from "@/lib/activity/breaches";
import type { GuardDecision } from "@/lib/activity/guard-decision";
import type { Colour } from "@/lib/base/colours";

/** Most calls are green, so green is quiet. */
export const COLOUR_LOOKS: Record<Colour, Look> = {
  green: { label: "green", tone: "neutral", icon: Circle },
  yellow: { label: "yellow", tone: "caution", icon: Triangle },
  red: { label: "red", tone: "fail", icon: Octagon },
  unknown: { label: "unknown", tone: "fail", icon: CircleQuestionMark },
};

const OUTCOME_LOOKS: Partial<Record<GuardDecision["outcome"], Omit<Look, "label">>> = {
  approved: { tone: "accent", icon: ShieldCheck },
  observed: { tone: "caution", icon: Eye },
  denied: { tone: "fail", icon: Ban },
};

export function VerdictBadges({ verdict: { colour, why, outcome } }: { verdict: GuardDecision }): ReactNode {
  const [word, look] = [OUTCOME_WORDS[outcome], OUTCOME_LOOKS[outcome]];
  return (
    <>
      <Badge {...COLOUR_LOOKS[colour]} title={why} />
      {word && look && <Badge {...look} label={word} />}
    </>
  );
}

export function VerdictReasons({ verdict }: { verdict: GuardDecision }): ReactNode {
  const { colour, rule, why, outcome, breaches = [], request } = verdict;
  return (
    <ul aria-label="The guard's reasons" className="space-y-0.5 text-xs wrap-anywhere">
      <li className="text-muted">
        Rule <code>{rule}</code> ({colour}): <Sentence text={why} />
      </li>
      {breaches.map(({ reason }) => (
        <li key={reason}>
          <span className="font-medium">{outcome === "observed" ? "Enforce would deny this. " : ""}</span>
          <Sentence text={reason} />
        </li>
      ))}
      {request && (
        <li className="text-muted">
          {outcome === "approved" ? "ADMIN approved it in" : "It asked ADMIN in"} request <code>{request}</code>.
        </li>
      )}
    </ul>
  );
}
