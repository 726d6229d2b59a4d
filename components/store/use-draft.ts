import { useMemo, useSyncExternalStore } from "react";
import { useWorkspace } from "./context";

const CHANGED = "holdpoint:draft";

function subscribe(onChange: () => void): () => void {
  const listening = new AbortController();
  addEventListener("storage", onChange, listening);
  addEventListener(CHANGED, onChange, listening);
  return () => listening.abort();
}

/**
 * State that outlives navigation and a reload, such as what is typed in a form. It is kept in the browser under `name`,
 * for each workspace apart, until it is set to `blank` again. `blank` must be a constant.
 */
export function useDraft<Draft>(name: string, blank: Draft): [Draft, (draft: Draft) => void] {
  const key = `holdpoint.draft ${useWorkspace(({ info }) => info.root)} ${name}`;
  const stored = useSyncExternalStore(subscribe, () => localStorage.getItem(key));
  const draft = useMemo(() => (stored === null ? blank : (JSON.parse(stored) as Draft)), [stored, blank]);

  function setDraft(next: Draft): void {
    const text = JSON.stringify(next);
    if (text === JSON.stringify(blank)) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    dispatchEvent(new Event(CHANGED));
  }

  return [draft, setDraft];
}
