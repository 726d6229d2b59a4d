import clsx from "clsx";
import { memo, type ReactNode } from "react";
import type { TokenType } from "sugar-high/core";
import { parseHunks, type DiffLine, type Hunk, splitPatch } from "./hunks";
import { useHighlight, type Highlight } from "./use-highlight";

const TOKEN_COLOURS: Partial<Record<TokenType, string>> = {
  keyword: "text-code-magenta",
  string: "text-code-cyan",
  class: "text-code-yellow",
  entity: "text-code-blue",
  property: "text-code-blue",
  comment: "text-muted italic",
};

const CHANGES: Record<DiffLine["change"], { sign: string; fill?: string }> = {
  added: { sign: "+", fill: "bg-pass-wash/60" },
  removed: { sign: "−", fill: "bg-fail-wash/60" },
  same: { sign: "" },
};

/** One file's unified diff. `path` tells its language. */
export const Patch = memo(function Patch({ path, patch }: { path: string; patch: string }): ReactNode {
  const highlight = useHighlight();
  const hunks = parseHunks(patch);
  if (hunks.length === 0) return <p className="px-3 py-2 text-xs text-muted">No lines changed.</p>;
  return (
    <table
      aria-label={`Changes to ${path}`}
      className="w-full font-mono text-xs leading-5 [font-variant-ligatures:none]"
    >
      {hunks.map((hunk, index) => (
        <HunkRows key={index} path={path} hunk={hunk} highlight={highlight} />
      ))}
    </table>
  );
});

function HunkRows({ path, hunk, highlight }: { path: string; hunk: Hunk; highlight: Highlight }): ReactNode {
  const tokens = highlight(
    path,
    hunk.lines.map((line) => line.text),
  );
  return (
    <tbody>
      <tr>
        <td colSpan={4} className="px-3 text-2xs leading-5 wrap-anywhere text-muted">
          {hunk.header}
        </td>
      </tr>
      {hunk.lines.map(({ change, text, before, after }, index) => (
        <tr key={index} data-change={change} className={clsx("align-top", CHANGES[change].fill)}>
          <td className="w-9 min-w-9 pl-2 text-right text-muted select-none">{before}</td>
          <td className="w-9 min-w-9 pl-2 text-right text-muted select-none">{after}</td>
          <td className="w-6 min-w-6 text-center text-muted select-none">{CHANGES[change].sign}</td>
          <td className="pr-3 wrap-anywhere whitespace-pre-wrap">
            {tokens?.[index]?.map(({ type, value }, at) => (
              <span key={at} data-token={type} className={TOKEN_COLOURS[type]}>
                {value}
              </span>
            )) ?? text}
          </td>
        </tr>
      ))}
    </tbody>
  );
}

/** A diff of one file or several. `path` stands for a file that the diff does not name. */
export function Patches({ patch, path }: { patch: string; path: string }): ReactNode {
  return splitPatch(patch).map((file, index) => (
    <div key={index} data-diff={file.path ?? path} className="overflow-hidden rounded-lg border bg-surface">
      <code className="block border-b bg-canvas px-3 py-1 text-xs font-medium wrap-anywhere">{file.path ?? path}</code>
      <Patch path={file.path ?? path} patch={file.patch} />
    </div>
  ));
}
