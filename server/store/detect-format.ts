import fs from "node:fs";
import path from "node:path";
import { describeFaults } from "@/lib/base/invalid";
import { MAX_MANIFEST_BYTES, withinNesting } from "@/lib/base/limits";
import { Refusal } from "@/lib/base/refusal";
import { errorMessage, oneLine } from "@/lib/base/words";
import type { Envelopes } from "@/lib/fcop/envelopes";
import { DEFAULT_TEAM, type Manifest, manifestSchema, type Team, manifestTeam } from "@/lib/fcop/manifest";
import { PROFILE } from "@/lib/fcop4/authorization";
import type { Problem } from "@/lib/tasks/workspace";
import { FCOP3_LAYOUT, Fcop3Writer } from "@/server/fcop/fcop3";
import type { Layout, EnvelopeWriter } from "@/server/fcop/format";
import { FCOP4_LAYOUT, faultInManifest } from "@/server/fcop4/init";
import { Kernel } from "@/server/fcop4/kernel";
import { Fcop4Writer } from "@/server/fcop4/writer";
import { entriesIn, readText, sizeFault } from "@/server/system/files";
import { workspaceFoldersIn } from "./locate";

export interface DetectedFormat {
  format: Format | null;
  team: Team;
  faults: Problem[];
}

/** The only place that tells FCoP's versions apart. */
export function detectFormat(
  root: string,
  envelopes: Envelopes,
  pastNames?: (series: string) => string[],
): DetectedFormat {
  const [folder, ignored] = workspaceFoldersIn(root);
  if (!folder) return { format: null, team: DEFAULT_TEAM, faults: [] };
  const faults: Problem[] = [];
  if (ignored) {
    const cause = `This is a second workspace, and only ${folder}/ is read`;
    faults.push({ code: "misplaced", path: ignored, cause, remedy: `Move what you need into ${folder}/.` });
  }
  const file = [`${folder}/fcop.json`, `${folder}/codeflow.json`].find((name) => fs.existsSync(path.join(root, name)));
  const manifest = file ? readManifest(path.join(root, file)) : {};
  if (typeof manifest !== "string") {
    return { format: chooseFormat(root, folder, manifest, envelopes, pastNames), team: manifestTeam(manifest), faults };
  }
  faults.push({ code: "unreadable", path: file ?? folder, cause: manifest, remedy: "Correct the file in an editor." });
  const readOnly = `${file} cannot be read, so the workspace's version and roles are unknown.`;
  return { format: { name: "FCoP", folder, readOnly }, team: DEFAULT_TEAM, faults };
}

/** What `init` lays out: the version that is there already, or else the one asked for. */
export function layoutFor(version: 3 | 4 | undefined, existing: Format | null): Layout {
  const wanted = version === 4 ? FCOP4_LAYOUT : FCOP3_LAYOUT;
  if (!existing || !("layout" in existing)) return wanted;
  if (version === undefined || existing.layout === wanted) return existing.layout;
  throw new Refusal(
    "exists",
    `This workspace is ${existing.name}, and nothing converts it to FCoP ${version}. Leave out --fcop to keep it.`,
    "TARGET_ALREADY_EXISTS_DIFFERENT",
  );
}

/** The manifest, or why it cannot be read. */
function readManifest(file: string): Manifest | string {
  try {
    const tooLarge = sizeFault(file, MAX_MANIFEST_BYTES);
    if (tooLarge) return tooLarge;
    const { data, error } = manifestSchema.safeParse(
      withinNesting("The file", (): unknown => JSON.parse(readText(file))),
    );
    return error ? describeFaults(error) : data;
  } catch (error) {
    return error instanceof SyntaxError ? `Broken JSON: ${oneLine(error.message)}` : errorMessage(error);
  }
}

function chooseFormat(
  root: string,
  folder: string,
  manifest: Manifest,
  envelopes: Envelopes,
  pastNames?: (series: string) => string[],
): Format {
  const viewed = (name: string, what: string): Format => ({
    name,
    folder,
    readOnly: `This workspace is ${what}, which Holdpoint reads but does not write.`,
  });
  const major = Number.parseInt(manifest.protocol_version ?? "3", 10);
  if (major === 4 && folder === "fcop") return fcop4(root, manifest, envelopes);
  if (major > 3) return viewed(`FCoP ${major}`, `FCoP ${major}`);
  if (folder !== "fcop") return viewed("FCoP 0.x", "in FCoP's old layout (docs/agents/)");

  const oldFolders = ["tasks", "log"].map((name) => path.join(root, folder, name)).filter((old) => fs.existsSync(old));
  if (oldFolders.length > 0 && !fs.existsSync(path.join(root, folder, "_lifecycle"))) {
    return viewed("FCoP 1/2", "in FCoP's old layout (tasks/ and log/)");
  }
  // CodeFlowMu leaves an empty tasks/ beside _lifecycle/.
  if (oldFolders.some((old) => entriesIn(old).some(({ name }) => !name.startsWith(".")))) {
    return viewed("FCoP 2 and 3", "in a mixed layout (tasks/ or log/ beside _lifecycle/)");
  }
  return { name: "FCoP 3", folder, writer: new Fcop3Writer(folder, envelopes, pastNames), layout: FCOP3_LAYOUT };
}

function fcop4(root: string, manifest: Manifest, envelopes: Envelopes): Format {
  const { workspace_id: id = "", profiles = [] } = manifest;
  const known = { name: "FCoP 4", folder: "fcop", profiles };
  const fault = faultInManifest(manifest);
  if (fault)
    return { ...known, readOnly: `fcop/fcop.json ${fault}, so Holdpoint reads this workspace but does not write it.` };
  const isAdopted = profiles.includes(PROFILE);
  const kernel = new Kernel(root, id);
  const writer = new Fcop4Writer({ kernel, envelopes, isAdopted });
  return { ...known, needsProfile: !isAdopted, kernel, writer, layout: FCOP4_LAYOUT };
}

/** A workspace's version of FCoP. All are read alike; they differ in how, and whether, they are written. */
export type Format = {
  name: string;
  folder: string;
  /** The authorization profiles that it has adopted, in a version that has them. */
  profiles?: readonly string[];
  needsProfile?: boolean;
  kernel?: Kernel;
} & ({ writer: EnvelopeWriter; layout: Layout } | { readOnly: string });
