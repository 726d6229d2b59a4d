import { Lock, Monitor, Moon, Sun } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { Button } from "@/components/ui/button";
import { Popover } from "@/components/ui/popover";
import { Segmented, type Segment } from "@/components/ui/segmented";
import { Sentence } from "@/components/ui/sentence";
import type { WorkspaceInfo } from "@/lib/views/tasks/views";
import { applyTheme, currentTheme, onThemeChange, type Theme } from "./theme";

const THEMES: readonly Segment<Theme>[] = [
  { value: "system", label: "System theme", icon: Monitor },
  { value: "light", label: "Light theme", icon: Sun },
  { value: "dark", label: "Dark theme", icon: Moon },
];

interface HeaderProps {
  info: WorkspaceInfo;
  /** Stands in for the name where there are several workspaces. */
  switcher?: ReactNode;
  children: ReactNode;
}

export function Header({ info, switcher, children }: HeaderProps): ReactNode {
  return (
    <header className="flex min-h-11 shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-b px-3 py-1.5 md:flex-nowrap">
      <div className="flex min-w-20 items-center gap-2 max-md:flex-1">
        <Logo />
        {switcher ?? (
          <h1 title={[info.root, info.format].filter(Boolean).join(", ")} className="max-w-64 truncate font-semibold">
            {info.name}
          </h1>
        )}
      </div>
      {info.readOnly && <ReadOnly reason={info.readOnly} />}
      {children}
      <div className="max-sm:hidden">
        <ThemeToggle />
      </div>
    </header>
  );
}

function ReadOnly({ reason }: { reason: string }): ReactNode {
  return (
    <Popover
      label="Why nothing can be changed"
      className="w-72 p-3"
      trigger={
        <Button size="small">
          <Lock />
          Read-only
        </Button>
      }
    >
      <p>
        <Sentence text={reason} />
      </p>
    </Popover>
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

function ThemeToggle(): ReactNode {
  const theme = useSyncExternalStore(onThemeChange, currentTheme);
  return <Segmented label="Theme" segments={THEMES} value={theme} onChange={applyTheme} />;
}
