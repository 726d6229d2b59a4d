import type { ReactNode } from "react";
import { Heading } from "@/components/ui/heading";

interface LeaseGroupProps {
  title: string;
  hint: string;
  children: ReactNode[];
}

/** A titled list, left out while it is empty. */
export function LeaseGroup({ title, hint, children }: LeaseGroupProps): ReactNode {
  if (children.length === 0) return null;
  return (
    <section aria-label={title} className="space-y-2">
      <div className="flex flex-wrap items-baseline gap-x-3 px-1">
        <Heading total={children.length}>{title}</Heading>
        <p className="text-xs text-muted">{hint}</p>
      </div>
      <ul className="divide-y rounded-lg border bg-surface">{children}</ul>
    </section>
  );
}

interface LeaseLineProps {
  name: string;
  /** Who has it. */
  aside: ReactNode;
  children?: ReactNode;
}

export function LeaseLine({ name, aside, children }: LeaseLineProps): ReactNode {
  return (
    <li className="flex flex-wrap items-center justify-between gap-x-4 gap-y-1 px-3 py-2">
      <div className="min-w-0 flex-1 basis-48 wrap-anywhere">
        <p className="font-mono text-xs font-medium">{name}</p>
        <div className="text-xs text-muted">{children}</div>
      </div>
      <div className="flex min-w-0 flex-wrap items-center gap-x-3 text-xs wrap-anywhere">{aside}</div>
    </li>
  );
}
