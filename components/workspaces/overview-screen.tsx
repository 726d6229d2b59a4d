import type { ReactNode } from "react";
import { ClientContext } from "@/components/store/context";
import { Heading } from "@/components/ui/heading";
import { RedisNote } from "./absent";
import { useWorkspaces } from "./context";
import { WorkspaceCard } from "./workspace-card";

export function OverviewScreen(): ReactNode {
  const { all } = useWorkspaces();
  return (
    <section aria-label="Workspaces" className="min-h-0 flex-1 overflow-y-auto bg-canvas">
      <div className="mx-auto max-w-7xl space-y-3 px-4 py-5">
        <Heading total={all.length}>Workspaces</Heading>
        <RedisNote />
        <div className="grid grid-cols-[repeat(auto-fill,minmax(min(22rem,100%),1fr))] gap-3">
          {all.map((workspace) => (
            <ClientContext key={workspace.workspace} value={workspace.client}>
              <WorkspaceCard workspace={workspace} />
            </ClientContext>
          ))}
        </div>
      </div>
    </section>
  );
}
