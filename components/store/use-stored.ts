import { useSyncExternalStore } from "react";

const CHANGED = "holdpoint:stored";

function subscribe(onChange: () => void): () => void {
  const listening = new AbortController();
  // The browser tells only the other tabs.
  addEventListener("storage", onChange, listening);
  addEventListener(CHANGED, onChange, listening);
  return () => listening.abort();
}

/** What this browser keeps under a key. All its tabs agree. */
export function useStored(key: string): string | null {
  return useSyncExternalStore(
    subscribe,
    () => localStorage.getItem(key),
    () => null,
  );
}

export function setStored(key: string, text: string | null): void {
  if (text === null) localStorage.removeItem(key);
  else localStorage.setItem(key, text);
  dispatchEvent(new Event(CHANGED));
}
