import fs from "node:fs";
import path from "node:path";
import { type Manifest, manifestSchema } from "@/lib/fcop/manifest";
import { PROFILE } from "@/lib/fcop4/authorization";
import { canonicalJson } from "@/lib/fcop4/canonical";
import type { Layout } from "@/server/fcop/format";
import { readText, replace } from "@/server/system/files";
import { FCOP4_FOLDERS, newUrn } from "./kernel";

const MANIFEST_FILE = "fcop/fcop.json";
const VERSION = "4.0";
const ENCODING = { name: "fcop-filesystem", version: VERSION };
const UUID_URN = /^urn:uuid:[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

export const FCOP4_LAYOUT: Layout = {
  folders: FCOP4_FOLDERS,
  manifest: () =>
    manifestText({
      protocol: "fcop",
      protocol_version: VERSION,
      encoding: ENCODING,
      workspace_id: newUrn(),
      profiles: [PROFILE],
    }),
};

/** Why a manifest of version 4 does not describe a workspace that we can write, if so. */
export function faultInManifest({ protocol_version, encoding, workspace_id = "", profiles }: Manifest): string | null {
  if (protocol_version !== VERSION) return `is of version ${protocol_version}, not "${VERSION}"`;
  if (encoding?.name !== ENCODING.name || encoding.version !== ENCODING.version) {
    return `does not name the encoding ${ENCODING.name} ${ENCODING.version}`;
  }
  if (!UUID_URN.test(workspace_id)) return "has no valid workspace_id";
  return profiles ? null : "has no list of profiles";
}

/** Adds our profile to the manifest, and keeps all else that it says. */
export function adoptProfile(root: string): void {
  const file = fs.realpathSync.native(path.join(root, MANIFEST_FILE));
  const manifest = JSON.parse(readText(file)) as object;
  const { profiles = [] } = manifestSchema.parse(manifest);
  replace(file, manifestText({ ...manifest, profiles: [...profiles, PROFILE] }));
}

function manifestText(manifest: object): string {
  return `${canonicalJson(manifest)}\n`;
}
