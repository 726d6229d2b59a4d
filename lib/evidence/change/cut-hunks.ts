const AROUND_CHANGE = 3;
/** Enough to read a test from its first line. */
const AFTER_MARK = 10;

interface Row {
  text: string;
  old: number;
  now: number;
}

const isInOld = ({ text }: Row): boolean => /^[ -]/.test(text);
const isInNew = ({ text }: Row): boolean => /^[ +]/.test(text);

/** Unified hunks around each change and each marked line, from all the signed lines of a file. */
export function cutHunks(lines: readonly string[], marked: readonly number[]): string {
  let [old, now] = [1, 1];
  const rows = lines.map((text) => {
    const row = { text, old, now };
    old += Number(isInOld(row));
    now += Number(isInNew(row));
    return row;
  });

  const kept = new Set<number>();
  for (const [at, row] of rows.entries()) {
    const isMarked = (isInNew(row) && marked.includes(row.now)) || (isInOld(row) && marked.includes(-row.old));
    if (!isMarked && isInOld(row) === isInNew(row)) continue;
    for (let near = at - AROUND_CHANGE; near <= at + (isMarked ? AFTER_MARK : AROUND_CHANGE); near++) kept.add(near);
  }

  const hunks: Row[][] = [];
  let isOpen = false;
  for (const [at, row] of rows.entries()) {
    // "\ No newline at end of file" goes with the line above it.
    const isKept: boolean = row.text.startsWith("\\") ? isOpen : kept.has(at);
    if (isKept && !isOpen) hunks.push([]);
    if (isKept) hunks.at(-1)?.push(row);
    isOpen = isKept;
  }
  return hunks.map((hunk) => `${header(hunk)}\n${hunk.map(({ text }) => `${text}\n`).join("")}`).join("");
}

function header(hunk: Row[]): string {
  const range = (start = 1, { length }: Row[]): string => `${length === 0 ? start - 1 : start},${length}`;
  return `@@ -${range(hunk[0]?.old, hunk.filter(isInOld))} +${range(hunk[0]?.now, hunk.filter(isInNew))} @@`;
}
