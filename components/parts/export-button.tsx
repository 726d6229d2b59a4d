import { Download } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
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
  const [digest, setDigest] = useState<string | null>(null);
  const { run, pending, refusal, dismissRefusal } = useCommand("package", (made) => {
    download(made);
    setDigest(made.digest);
  });
  const close = (): void => {
    setDigest(null);
    dismissRefusal();
  };
  return (
    <Popover
      label={refusal ? "The export failed" : "The package's digest"}
      open={refusal !== null || digest !== null}
      onOpenChange={(open) => (open ? run(scope) : close())}
      className="w-80 p-1"
      trigger={
        <Button variant="quiet" disabled={pending} aria-busy={pending} aria-haspopup={false} {...button}>
          <Download />
          {children}
        </Button>
      }
    >
      <RefusalNote refusal={refusal} />
      {digest && (
        <div className="space-y-1.5 p-2 text-xs">
          <p className="font-medium">Exported, with this digest</p>
          <code className="block font-mono break-all select-all">{digest}</code>
          <p className="text-muted">Pass it on by another route. It tells this package from a rebuilt one.</p>
        </div>
      )}
    </Popover>
  );
}

function download({ name, base64 }: ResultOf<"package">): void {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
