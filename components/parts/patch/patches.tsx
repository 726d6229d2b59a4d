import type { ReactNode } from "react";
import { filesOf } from "./hunks";
import { Patch } from "./patch";

/** A diff of one file or several. `path` stands for a file that the diff does not name. */
export function Patches({ patch, path }: { patch: string; path: string }): ReactNode {
  return filesOf(patch).map((file, index) => (
    <div key={index} data-diff={file.path ?? path} className="overflow-hidden rounded-lg border bg-surface">
      <code className="block border-b bg-canvas px-3 py-1 text-xs font-medium wrap-anywhere">{file.path ?? path}</code>
      <Patch path={file.path ?? path} patch={file.patch} />
    </div>
  ));
}
