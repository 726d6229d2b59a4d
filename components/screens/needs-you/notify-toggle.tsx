import { Bell, BellOff } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { type Notifying, notifying, setNotifying } from "./notifications";

const WORDS: Record<Notifying, string> = {
  on: "On, for new lines while you are elsewhere",
  off: "Off",
  denied: "Blocked in this browser's site settings",
  unsupported: "Not available in this browser, or at this address",
};

export function NotifyToggle(): ReactNode {
  const [state, setState] = useState(notifying);
  const isOn = state === "on";
  return (
    <div className="flex flex-wrap items-center gap-2 sm:ml-auto">
      <Button
        size="small"
        role="switch"
        aria-checked={isOn}
        disabled={state === "denied" || state === "unsupported"}
        onClick={() => void setNotifying(!isOn).then(() => setState(notifying()))}
      >
        {isOn ? <Bell /> : <BellOff />}
        Desktop notifications
      </Button>
      <span className="text-xs text-muted">{WORDS[state]}</span>
    </div>
  );
}
