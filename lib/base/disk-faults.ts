const FULL = ["The disk is full", "Free some space."] as const;
const FORBIDDEN = ["Permission was denied", "Check its owner and mode, and its folder's."] as const;

const DISK_FAULTS = new Map<string, readonly [cause: string, remedy: string]>([
  ["ENOSPC", FULL],
  ["EDQUOT", FULL],
  ["EROFS", ["The file system is read-only", "Make it writable."]],
  ["EACCES", FORBIDDEN],
  ["EPERM", FORBIDDEN],
]);

export const DISK_FAULT_CODES = [...DISK_FAULTS.keys()];

/** The system's refusal of a file, in words that say what to do. Null for any other error. */
export function describeDiskFault(error: unknown): string | null {
  if (!(error instanceof Error && "code" in error)) return null;
  const [cause, remedy] = DISK_FAULTS.get(String(error.code)) ?? [];
  const file = "path" in error && typeof error.path === "string" ? error.path : null;
  // A port or a signal is denied with the same codes, and has no path.
  if (!cause || (!file && cause === FORBIDDEN[0])) return null;
  return `${cause} (${String(error.code)})${file ? ` at ${file}` : ""}. ${remedy}`;
}
