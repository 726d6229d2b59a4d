"use client";

import { lazy, Suspense, useEffect, useLayoutEffect, useMemo, useState, type ReactNode } from "react";
import { useStore } from "zustand";
import { AbsentWorkspace } from "@/components/screens/workspaces/absent";
import { navigate, searchWith, useParameter, WORKSPACE } from "@/components/store/address";
import { createConnection } from "@/components/store/connection";
import { WorkspacesContext } from "@/components/store/workspaces";
import { FirstConnection } from "./connection";
import { Dashboard } from "./dashboard";
import { TabTitle } from "./tab-title";
import { workspaceLabel } from "./workspace-labels";

const DemoFrame = lazy(() => import("./demo/demo-frame"));

export function LiveDashboard(): ReactNode {
  const [connection] = useState(createConnection);
  useEffect(() => connection.open(), [connection]);
  const isDemo = useStore(connection.demo, (demo) => demo !== null);
  const { link, redis, listings, served } = useStore(connection.serving);
  const workspaces = useMemo(() => {
    // The demo sets up its next repository before it takes the last one down.
    const shown = isDemo ? served.slice(-1) : served;
    return { link, redis, all: shown.map((one) => ({ ...one, label: workspaceLabel(one, shown) })) };
  }, [link, redis, served, isDemo]);

  const { all } = workspaces;
  const wanted = useParameter(WORKSPACE);
  const chosen = wanted ? all.find(({ workspace }) => workspace === wanted) : all[0];
  const isComing = listings.some(({ workspace, online }) => online && (!wanted || workspace === wanted));

  // Where there is a choice, or may be one later, it is written down, so that a reload comes to the same workspace.
  const unwritten = !wanted && (all.length > 1 || redis !== null) ? chosen?.workspace : undefined;
  useLayoutEffect(() => {
    if (unwritten) navigate("replaceState", searchWith(location.search, WORKSPACE, unwritten));
  }, [unwritten]);

  const page = chosen ? (
    <Dashboard client={chosen.client} />
  ) : (
    <main className="flex min-h-dvh">
      {link === "live" && !isComing ? <AbsentWorkspace /> : <FirstConnection failed={link === "lost"} />}
    </main>
  );
  return (
    <WorkspacesContext value={workspaces}>
      <TabTitle name={chosen?.label} />
      {isDemo ? (
        <Suspense>
          <DemoFrame connection={connection}>{page}</DemoFrame>
        </Suspense>
      ) : (
        page
      )}
    </WorkspacesContext>
  );
}
