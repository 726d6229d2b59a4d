import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useReadOnly, useWriteBarrier } from "@/components/store/context";
import { useCommand } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";

/** FCoP 4 lets only the profiles that a workspace lists authorize a move out of review or done. */
export function ProfileBanner(): ReactNode {
  const adopt = useCommand("profile adopt");
  const barrier = useWriteBarrier();
  const readOnly = useReadOnly();
  return (
    <section
      aria-label="Authorization profile"
      className="flex flex-wrap items-center gap-x-4 gap-y-2 border-b bg-caution-wash px-4 py-2 text-caution"
    >
      <p className="flex flex-1 basis-80 gap-2">
        <KeyRound className="mt-0.5" />
        <span>
          <strong className="font-semibold">This workspace has not adopted Holdpoint’s profile,</strong> so Holdpoint
          cannot move a task out of Review or Done. Adopting adds <code>profile:holdpoint</code> to{" "}
          <code>fcop/fcop.json</code>.
        </span>
      </p>
      {!readOnly && (
        <Button disabled={adopt.pending || barrier !== null} title={barrier ?? undefined} onClick={() => adopt.run({})}>
          Adopt the profile
        </Button>
      )}
      <RefusalNote refusal={adopt.refusal} />
    </section>
  );
}
