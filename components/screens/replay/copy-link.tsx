import { Check, Link2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { searchWith } from "@/components/store/address";
import { Button } from "@/components/ui/button";
import { copyText } from "@/components/ui/clipboard";

export function CopyLink({ at }: { at: string }): ReactNode {
  const [copiedAt, setCopiedAt] = useState<string | null>(null);

  async function copy(): Promise<void> {
    if (await copyText(new URL(searchWith(location.search, "at", at), location.href).href)) setCopiedAt(at);
  }

  return (
    <Button
      variant="quiet"
      size="small"
      title="Copy a link to this moment"
      onClick={() => void copy()}
      onBlur={() => setCopiedAt(null)}
    >
      {copiedAt === at ? <Check /> : <Link2 />}
      {copiedAt === at ? "Copied" : "Copy link"}
    </Button>
  );
}
