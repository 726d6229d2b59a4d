import { useEffect, useRef } from "react";
import type { WorkspaceNeed } from "@/components/panels/needs-you/use-needs";
import { navigate } from "@/components/store/address";
import { useWorkspaces } from "@/components/store/workspaces";
import { NEED_KINDS } from "@/lib/views/needs/rules/need";

const WANTED = "holdpoint:notify";
/** More at once than this are told as one. */
const MAX_NOTIFICATIONS = 3;

export type Notifying = "on" | "off" | "denied" | "unsupported";

export function notifying(): Notifying {
  if (!("Notification" in window) || !isSecureContext) return "unsupported";
  if (Notification.permission === "denied") return "denied";
  return Notification.permission === "granted" && localStorage.getItem(WANTED) ? "on" : "off";
}

export async function setNotifying(wanted: boolean): Promise<void> {
  if (wanted && (await Notification.requestPermission()) === "granted") localStorage.setItem(WANTED, "yes");
  else localStorage.removeItem(WANTED);
}

/** Tells of each line once, and only if it came after its workspace did and while the person was looking elsewhere. */
export function useNotifications(needs: WorkspaceNeed[]): void {
  const { all } = useWorkspaces();
  const seen = useRef({ workspaces: new Set<string>(), lines: new Set<string>() });
  useEffect(() => {
    const { workspaces, lines } = seen.current;
    const fresh = needs.filter(({ key, from }) => workspaces.has(from.workspace) && !lines.has(key));
    for (const { key } of needs) lines.add(key);
    for (const { workspace } of all) workspaces.add(workspace);
    const [first] = fresh;
    if (!first || document.hasFocus() || notifying() !== "on") return;
    if (fresh.length > MAX_NOTIFICATIONS) {
      const labels = new Set(fresh.map(({ from }) => from.label));
      show(`${fresh.length} things need you · ${[...labels].join(", ")}`, first);
      return;
    }
    const total = all.length > 1 && needs.length > 1 ? ` · ${needs.length} in all` : "";
    for (const line of fresh) show(`${NEED_KINDS[line.need.kind]} · ${line.from.label}${total}`, line);
  }, [needs, all]);
}

function show(title: string, { key, need: { reason, approval } }: WorkspaceNeed): void {
  try {
    const body = reason.replaceAll("`", "") + (approval ? `\n${approval.line}` : "");
    // With the tag, several tabs make one notification.
    const notification = new Notification(title, { body, tag: key });
    notification.addEventListener("click", () => {
      window.focus();
      navigate("pushState", "?view=needs-you");
      notification.close();
    });
  } catch {
    // Phones grant the permission, and then let only a service worker use it. The tab's title still tells.
  }
}
