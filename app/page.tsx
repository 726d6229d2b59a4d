import type { ReactNode } from "react";
import { LiveDashboard } from "@/components/shell/live-dashboard";

export default function Page(): ReactNode {
  return <LiveDashboard />;
}
