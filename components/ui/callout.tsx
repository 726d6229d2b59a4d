import clsx from "clsx";
import { Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { RefusalData } from "@/lib/base/refusal";
import { TONE_FILL } from "./badge";
import { Sentence } from "./sentence";

interface CalloutProps {
  tone: "neutral" | "caution";
  role?: "alert";
  children: ReactNode;
}

export function Callout({ tone, role, children }: CalloutProps): ReactNode {
  const Icon = tone === "caution" ? TriangleAlert : Info;
  return (
    <div role={role} className={clsx("flex gap-2 rounded-md px-2.5 py-2 text-xs", TONE_FILL[tone])}>
      <Icon className="mt-px" />
      <div className="min-w-0 flex-1 wrap-anywhere">{children}</div>
    </div>
  );
}

export function RefusalNote({ refusal }: { refusal: RefusalData | null }): ReactNode {
  if (!refusal) return null;
  return (
    <Callout tone="caution" role="alert">
      <span data-refusal={refusal.code} className="whitespace-pre-line">
        <Sentence text={refusal.message} />
      </span>
    </Callout>
  );
}
