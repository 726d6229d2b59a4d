import { FolderSearch, RadioTower } from "lucide-react";
import type { ReactNode } from "react";
import { searchForWorkspace } from "@/components/store/address";
import { useWorkspaces } from "@/components/store/workspaces";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";

/** The page of a server that has no workspace, or not the one in the address. It never shows another in its place. */
export function AbsentWorkspace(): ReactNode {
  const { all } = useWorkspaces();
  if (all.length === 0) {
    return (
      <EmptyState icon={RadioTower} title="Waiting for workspaces">
        <p>
          This server has none of its own. Run <code className="whitespace-nowrap">holdpoint serve --redis URL</code> in
          a project, with the same Redis, and it appears here.
        </p>
        <RedisNote />
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={FolderSearch} title="That workspace is not here">
      <p>This page opens it if it joins. Or open another:</p>
      <ul className="space-y-1">
        {all.map(({ workspace, label }) => (
          <li key={workspace}>
            <Link search={searchForWorkspace(workspace)} className="font-medium wrap-anywhere text-accent underline">
              {label}
            </Link>
          </li>
        ))}
      </ul>
      <RedisNote />
    </EmptyState>
  );
}

export function RedisNote(): ReactNode {
  if (useWorkspaces().redis !== "lost") return null;
  return (
    <Callout tone="caution" role="alert">
      This server cannot reach Redis, so it hears no other machine. It keeps trying.
    </Callout>
  );
}
