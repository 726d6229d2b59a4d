import type { ReactNode } from "react";
import { ClientContext } from "@/components/store/context";
import { useWorkspaces } from "@/components/store/workspaces";
import { Page, Screen } from "@/components/ui/screen";
import { RedisNote } from "./absent";
import { WorkspaceCard } from "./workspace-card";

export function OverviewScreen(): ReactNode {
  const { all } = useWorkspaces();
  return (
    <Screen title="Workspaces" total={all.length}>
      <Page>
        <RedisNote />
        <div className="grid grid-cols-[repeat(auto-fill,minmax(min(22rem,100%),1fr))] gap-3">
          {all.map((workspace) => (
            <ClientContext key={workspace.workspace} value={workspace.client}>
              <WorkspaceCard workspace={workspace} />
            </ClientContext>
          ))}
        </div>
      </Page>
    </Screen>
  );
}
