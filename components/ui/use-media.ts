import { useCallback, useSyncExternalStore } from "react";

/** Tailwind's breakpoints, for layouts that differ by more than style. */
const WIDTHS = { lg: "64rem", xl: "80rem" };

export function useIsAtLeast(breakpoint: keyof typeof WIDTHS): boolean {
  const query = `(min-width: ${WIDTHS[breakpoint]})`;
  const subscribe = useCallback(
    (onChange: () => void) => {
      const media = matchMedia(query);
      media.addEventListener("change", onChange);
      return () => media.removeEventListener("change", onChange);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}
