export interface PackageFault {
  kind: "changed" | "added" | "missing" | "judgment" | "chain" | "digest";
  file: string;
  text: string;
}

export interface Verification {
  intact: boolean;
  /** The SHA-256 of the manifest. */
  digest: string;
  files: number;
  judgments: number;
  findings: PackageFault[];
  /** What could not be checked. */
  notes: string[];
}

export function differences(listed: ReadonlyMap<string, string>, found: ReadonlyMap<string, string>): PackageFault[] {
  return [...new Set([...listed.keys(), ...found.keys()])].sort().flatMap((file): PackageFault[] => {
    if (!found.has(file)) return [{ kind: "missing", file, text: "The manifest lists it, and the archive lacks it" }];
    if (!listed.has(file)) return [{ kind: "added", file, text: "The manifest does not list it" }];
    return listed.get(file) === found.get(file)
      ? []
      : [{ kind: "changed", file, text: "It differs from the manifest" }];
  });
}
