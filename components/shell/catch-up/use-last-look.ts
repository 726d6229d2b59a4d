import { setStored, useStored } from "@/components/store/use-stored";

/** When this browser last caught up on a workspace, by the server's clock. */
export function useLastLook(root: string): [at: string | null, remember: (at: string) => void] {
  const key = `holdpoint:caught-up:${root}`;
  const stored = useStored(key);
  return [stored && !Number.isNaN(Date.parse(stored)) ? stored : null, (at) => setStored(key, at)];
}
