/** Stands in a word for the part that is only known when the line runs. */
export const COMPUTED = "\uFFFC";

const ROOT = new RegExp(`^(/|[A-Za-z]:/|${COMPUTED}/?)`);

/** An absolute path with forward slashes and no `..`. One that starts with a computed part keeps that start. */
export function resolved(from: string, path: string): string {
  const given = slashed(path);
  const whole = ROOT.test(given)
    ? given
    : `${slashed(from)}/${/^[A-Za-z]:/.test(from) ? given.replaceAll("\\", "/") : given}`;
  const root = ROOT.exec(whole)?.[0] ?? "";
  const parts: string[] = [];
  for (const part of whole.slice(root.length).split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return root + parts.join("/");
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder.endsWith("/") ? folder : `${folder}/`);
}

export function baseName(path: string): string {
  return path.split(/[/\\]/).findLast(Boolean) ?? "";
}

function slashed(path: string): string {
  return /^[A-Za-z]:[/\\]/.test(path) ? path.charAt(0).toUpperCase() + path.slice(1).replaceAll("\\", "/") : path;
}
