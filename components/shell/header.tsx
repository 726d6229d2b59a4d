import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { WorkspaceInfo } from "@/lib/workspace/views";
import { ThemeToggle } from "./theme-toggle";

export function Header({ info, children }: { info: WorkspaceInfo; children: ReactNode }): ReactNode {
  return (
    <header className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-2.5 gap-y-1 border-b px-4 py-1.5">
      <Logo />
      <span className="font-semibold max-sm:hidden">Holdpoint</span>
      <span aria-hidden className="text-line-strong max-sm:hidden">
        /
      </span>
      <h1 title={info.root} className="max-w-64 truncate font-medium">
        {info.name}
      </h1>
      {info.format && <Badge tone="neutral" label={info.format} />}
      {info.readOnly && <Badge tone="outline" icon={Lock} label="Read-only" title={info.readOnly} />}
      {children}
      <ThemeToggle />
    </header>
  );
}

function Logo(): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 32 32" className="size-5 shrink-0">
      <rect width="32" height="32" rx="8" className="fill-ink" />
      <path d="M6 16h7M25 9v14" strokeWidth="3" strokeLinecap="round" className="stroke-surface" />
      <circle cx="16" cy="16" r="4.5" className="fill-surface" />
    </svg>
  );
}
