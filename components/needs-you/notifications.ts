import { useEffect, useRef } from "react";
import { navigate } from "@/components/store/address";
import { KINDS, type Need } from "@/lib/needs/need";

const WANTED = "holdpoint:notify";
/** More at once than this are told as one. */
const MOST_AT_ONCE = 3;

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

/** Tells of each line once, and only if it came after the page opened and while the person was looking elsewhere. */
export function useNotifications(needs: Need[] | null, project: string): void {
  const seen = useRef<Set<string>>(null);
  useEffect(() => {
    if (!needs) return;
    const known = (seen.current ??= new Set(needs.map(({ id }) => id)));
    const fresh = needs.filter(({ id }) => !known.has(id));
    for (const { id } of fresh) known.add(id);
    const [first] = fresh;
    if (!first || document.hasFocus() || notifying() !== "on") return;
    if (fresh.length > MOST_AT_ONCE) show(`${fresh.length} things need you · ${project}`, first);
    else for (const need of fresh) show(`${KINDS[need.kind]} · ${project}`, need);
  }, [needs, project]);
}

function show(title: string, { id, reason, approval }: Need): void {
  try {
    const body = reason.replaceAll("`", "") + (approval ? `\n${approval.line}` : "");
    // With the tag, several tabs make one notification.
    const notification = new Notification(title, { body, tag: id });
    notification.addEventListener("click", () => {
      window.focus();
      navigate("pushState", "?view=needs-you");
      notification.close();
    });
  } catch {
    // Phones grant the permission, and then let only a service worker use it. The tab's title still tells.
  }
}
