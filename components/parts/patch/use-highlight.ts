import { useEffect, useState } from "react";
import type { highlight } from "./highlight";

export type Highlight = typeof highlight;

const plain: Highlight = () => null;

/** The grammars load with the first diff. Until then, or if they cannot, code is plain. */
export function useHighlight(): Highlight {
  const [loaded, setLoaded] = useState({ highlight: plain });
  useEffect(() => {
    import("./highlight").then(setLoaded, (error: unknown) => console.warn("No syntax highlighting:", error));
  }, []);
  return loaded.highlight;
}
