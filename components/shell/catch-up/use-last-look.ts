import { useSyncExternalStore } from "react";

const listeners = new Set<() => void>();
/** Stands in where the browser refuses storage. */
const unsaved = new Map<string, string>();

function subscribe(onChange: () => void): () => void {
  listeners.add(onChange);
  addEventListener("storage", onChange);
  return () => {
    listeners.delete(onChange);
    removeEventListener("storage", onChange);
  };
}

function read(key: string): string | null {
  try {
    const at = unsaved.get(key) ?? localStorage.getItem(key);
    return at && !Number.isNaN(Date.parse(at)) ? at : null;
  } catch {
    return null;
  }
}

/** When this browser last caught up on a workspace, by the server's clock. All its tabs agree. */
export function useLastLook(root: string): [at: string | null, remember: (at: string) => void] {
  const key = `holdpoint:caught-up:${root}`;
  function remember(at: string): void {
    try {
      localStorage.setItem(key, at);
    } catch {
      unsaved.set(key, at);
    }
    for (const listener of listeners) listener();
  }
  return [
    useSyncExternalStore(
      subscribe,
      () => read(key),
      () => null,
    ),
    remember,
  ];
}
