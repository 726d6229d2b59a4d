import { useMemo } from "react";
import { useWorkspace } from "./context";
import { setStored, useStored } from "./use-stored";

/**
 * State that outlives navigation and a reload, such as what is typed in a form. It is kept in the browser under `name`,
 * for each workspace apart, until it is set to `blank` again. `blank` must be a constant.
 */
export function useDraft<Draft>(name: string, blank: Draft): [Draft, (draft: Draft) => void] {
  const key = `holdpoint.draft ${useWorkspace(({ info }) => info.root)} ${name}`;
  const stored = useStored(key);
  const draft = useMemo(() => (stored === null ? blank : (JSON.parse(stored) as Draft)), [stored, blank]);

  function setDraft(next: Draft): void {
    const text = JSON.stringify(next);
    setStored(key, text === JSON.stringify(blank) ? null : text);
  }

  return [draft, setDraft];
}
