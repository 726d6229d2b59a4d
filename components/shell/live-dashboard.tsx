"use client";

import { lazy, Suspense, useEffect, useMemo, useState, type ReactNode } from "react";
import { useStore } from "zustand";
import { createSocketClient } from "@/components/store/socket-client";
import { Dashboard } from "./dashboard";

const DemoFrame = lazy(() => import("@/components/demo/demo-frame"));

export function LiveDashboard(): ReactNode {
  const [client] = useState(createSocketClient);
  const isDemo = useStore(client.demo, (demo) => demo !== null);
  const workspace = useStore(client.feed, (feed) => feed.snapshot?.workspace);

  // Each workspace gets a fresh dashboard, and the socket outlasts them all.
  useEffect(() => client.open(), [client]);
  const opened = useMemo(() => ({ ...client, open: () => () => undefined }), [client]);
  const dashboard = <Dashboard key={workspace} client={opened} />;

  if (!isDemo) return dashboard;
  return (
    <Suspense>
      <DemoFrame client={client}>{dashboard}</DemoFrame>
    </Suspense>
  );
}
