import type { ReactNode } from "react";
import { useQuery } from "@/components/store/use-query";
import type { FileDiff } from "@/lib/evidence/change/diff";
import { describeUnshown } from "./file-words";

/** Not SVG, which is text and is shown as such. */
const IMAGE = /\.(png|jpe?g|gif|webp|avif|bmp|ico)$/i;

/** In place of the lines of a file that has none to show. */
export function Unshown({ task, file }: { task: string; file: FileDiff }): ReactNode {
  const { path, before, after, unshown } = file;
  return (
    <div className="space-y-2 text-xs text-muted">
      <p>{describeUnshown(file)}</p>
      {unshown && IMAGE.test(path) && (
        <div className="flex gap-4">
          {before && before.hash !== after?.hash && <Picture task={task} hash={before.hash} label="Before" />}
          {after && <Picture task={task} hash={after.hash} label="Now" />}
        </div>
      )}
    </div>
  );
}

function Picture({ task, hash, label }: { task: string; hash: string; label: string }): ReactNode {
  const { result, refusal } = useQuery("task blob", { task, hash }, hash);
  return (
    <figure className="min-w-0 space-y-1">
      <figcaption>{label}</figcaption>
      <div className="grid h-44 min-w-44 place-items-center rounded-md border bg-wash p-2">
        {result ? (
          // oxlint-disable-next-line nextjs/no-img-element -- its bytes come over the socket, and the browser tells their format
          <img src={`data:image/png;base64,${result.base64}`} alt={label} className="max-h-40 max-w-full" />
        ) : (
          (refusal?.message ?? "Loading…")
        )}
      </div>
    </figure>
  );
}
