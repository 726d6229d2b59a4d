import { KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useCommand } from "@/components/store/use-command";
import { RefusalNote } from "@/components/ui/callout";
import { CommandButton } from "@/components/ui/command-button";

/** FCoP 4 lets only the profiles that a workspace lists authorize a move out of review or done. */
export function ProfileBanner(): ReactNode {
  const adopt = useCommand("profile adopt");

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
      <CommandButton runs={adopt} input={{}} size="regular">
        Adopt the profile
      </CommandButton>
      <RefusalNote refusal={adopt.refusal} />
    </section>
  );
}
