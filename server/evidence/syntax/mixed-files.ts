import { findManifest, splitManifest } from "./manifests";
import { splitInlineTests } from "./inline-tests";
import { findLanguage } from "./parse";
import type { Split } from "./split";

/** A kind of file that holds source along with tests, or with a runner's or a linter's configuration. */
export interface MixedFormat {
  role: "test" | "config";
  split(before: string, after: string): Promise<Split>;
}

export function findMixedFormat(path: string): MixedFormat | undefined {
  const manifest = findManifest(path);
  if (manifest) return { role: "config", split: (...texts) => Promise.resolve(splitManifest(manifest, ...texts)) };
  if (findLanguage(path)?.inlineTests) return { role: "test", split: (...texts) => splitInlineTests(path, ...texts) };
  return undefined;
}
