"use client";

import { useState, type ReactNode } from "react";
import { createSocketClient } from "@/components/store/socket-client";
import { Dashboard } from "./dashboard";

export function LiveDashboard(): ReactNode {
  const [client] = useState(createSocketClient);
  return <Dashboard client={client} />;
}
