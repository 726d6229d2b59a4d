import { Download } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useCommand } from "@/components/store/use-command";
import { Button } from "@/components/ui/button";
import { RefusalNote } from "@/components/ui/callout";
import { Popover } from "@/components/ui/popover";
import type { InputOf, ResultOf } from "@/server/commands/table";

interface ExportButtonProps extends Pick<ComponentProps<typeof Button>, "size" | "title" | "children"> {
  scope: InputOf<"package">;
}

/** Downloads an evidence package. It only reads, so it works in a read-only workspace too. */
export function ExportButton({ scope, children, ...button }: ExportButtonProps): ReactNode {
  const { run, pending, refusal, dismissRefusal } = useCommand("package", download);
  return (
    <Popover
      label="The export failed"
      open={refusal !== null}
      onOpenChange={(open) => (open ? run(scope) : dismissRefusal())}
      className="w-80 p-1"
      trigger={
        <Button variant="quiet" disabled={pending} aria-busy={pending} aria-haspopup={false} {...button}>
          <Download />
          {children}
        </Button>
      }
    >
      <RefusalNote refusal={refusal} />
    </Popover>
  );
}

function download({ name, base64 }: ResultOf<"package">): void {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
