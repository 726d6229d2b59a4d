import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import { parseName } from "@/lib/fcop/names";
import { parseEnvelope } from "@/lib/fcop/parse-envelope";
import { ABOUT, aboutSchema, LEDGER, MANIFEST, PACKAGE_VERSION, parseManifest } from "@/lib/history/packages/layout";
import { differences, type PackageFault, type Verification } from "@/lib/history/packages/verification";
import { brokenLinks, isIntact } from "@/lib/judgments/chain";
import { filterEntries, type EntryOf, type LedgerEntry, ledgerEntrySchema } from "@/lib/ledger/entry";
import { splitFrontMatter } from "@/server/fcop/front-matter";
import { parseJson } from "@/server/system/json-lines";
import { hashEntries, sha256, unzipped } from "./archive";

type PackageFiles = ReadonlyMap<string, Buffer>;

/** Checks a package against its manifest, and its judgments against their chain. `expected` is its digest, if known. */
export async function verify(archive: string, expected?: string): Promise<Verification> {
  const files = fromManifestFolder(await unzipped(archive));
  const listed = parseManifest(fileText(files, MANIFEST));
  if (!files.has(MANIFEST) || !listed)
    throw new Refusal("unreadable", `${archive} has no readable ${MANIFEST}, so it is damaged or is no package.`);
  const about = aboutSchema.safeParse(parseJson(fileText(files, ABOUT))).data;
  if (about && about.version > PACKAGE_VERSION)
    throw new Refusal("newer_format", `A newer Holdpoint wrote ${archive}. Upgrade to verify it.`);

  const digest = sha256(files.get(MANIFEST) ?? "");
  const findings = differences(listed, hashEntries([...files].filter(([name]) => name !== MANIFEST)));
  for (const file of [ABOUT, LEDGER].filter((name) => !listed.has(name) && !files.has(name)))
    findings.push({ kind: "missing", file, text: "Every package has it" });
  // An empty digest, as from an unset shell variable, is one that does not match.
  const given = expected?.trim().toLowerCase();
  if (given !== undefined && given !== digest) {
    const text = /^[0-9a-f]{64}$/.test(given)
      ? "It is not the manifest whose digest you gave"
      : "It cannot be compared: --digest needs all 64 digits that export printed";
    findings.push({ kind: "digest", file: MANIFEST, text });
  }

  const { entries, faults } = ledgerIn(files);
  const judgments = filterEntries("judgment", entries);
  const paths = new Map([...files.keys()].map((name) => [path.posix.basename(name, ".md"), name]));
  const notes: string[] = [];
  for (const entry of judgments) {
    const file = paths.get(entry.review);
    if (!file)
      findings.push({ kind: "judgment", file: `${entry.review}.md`, text: "The ledger records it, and it is gone" });
    else if (about?.masked.includes(file))
      notes.push(`${file} has a masked secret, so its own digest cannot be checked.`);
    else if (!agrees(file, fileText(files, file), entry))
      findings.push({ kind: "judgment", file, text: "It is not as the ledger recorded it" });
  }
  for (const { review } of brokenLinks(entries))
    findings.push({
      kind: "chain",
      file: paths.get(review) ?? review,
      text: "The judgment before it is missing or altered",
    });
  findings.push(...faults);
  return { intact: findings.length === 0, digest, files: listed.size, judgments: judgments.length, findings, notes };
}

/** Names files from the manifest's folder, however the package was zipped again. */
function fromManifestFolder(files: PackageFiles): PackageFiles {
  const manifests = [...files.keys()].filter((name) => path.posix.basename(name) === MANIFEST);
  const top = manifests.sort((a, b) => a.length - b.length)[0]?.slice(0, -MANIFEST.length) ?? "";
  return new Map(
    [...files].map(([name, content]) => [name.startsWith(top) ? name.slice(top.length) : `../${name}`, content]),
  );
}

function fileText(files: PackageFiles, name: string): string {
  return new TextDecoder().decode(files.get(name));
}

function ledgerIn(files: PackageFiles): { entries: LedgerEntry[]; faults: PackageFault[] } {
  const entries: LedgerEntry[] = [];
  const faults: PackageFault[] = [];
  for (const [index, line] of fileText(files, LEDGER).split("\n").entries()) {
    const { data } = ledgerEntrySchema.safeParse(parseJson(line));
    if (data) entries.push(data);
    else if (line.trim() && faults.length === 0)
      faults.push({ kind: "chain", file: LEDGER, text: `Line ${index + 1} cannot be read` });
  }
  return { entries, faults };
}

function agrees(file: string, text: string, entry: EntryOf<"judgment">): boolean {
  const name = parseName(path.posix.basename(file));
  const place = { stage: null, archived: false };
  const review = name && parseEnvelope({ path: file, name, place, modifiedAt: entry.at, ...splitFrontMatter(text) });
  return review?.type === "REVIEW" && isIntact(review, entry);
}
