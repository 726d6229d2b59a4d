import { create } from "zustand";
import { useWorkspace } from "@/components/store/context";

interface Composer {
  open: "task" | "issue" | null;
}

export const useComposer = create<Composer>(() => ({ open: null }));

/** Opens a form from anywhere on the page. Null closes it. */
export function compose(open: Composer["open"]): void {
  useComposer.setState({ open });
}

export function useMayCreate(): boolean {
  return useWorkspace(({ info }) => info.format !== null && info.readOnly === null);
}
