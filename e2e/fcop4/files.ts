// FCoP 4's files, read without any of Holdpoint's code, so that the two cannot share a mistake.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { parse } from "yaml";

const STAGES = ["inbox", "active", "review", "done", "archive"];
export const FOLDERS = {
  ...Object.fromEntries(STAGES.map((stage) => [`_lifecycle/${stage}`, /^TASK-.*\.md$/])),
  reports: /^REPORT-.*\.md$/,
  issues: /^ISSUE-.*\.md$/,
  reviews: /^REVIEW-.*\.md$/,
  operations: /^(create-[0-9a-f]{64}\.(json|lock)|merge-[0-9a-f]{64}\.json|transition-[0-9a-f]{32}\.json)$/,
  cold: /^TASK-.*\.md$/,
};

export const sha = (content) => createHash("sha256").update(content).digest("hex");

export const canonical = (value) =>
  JSON.stringify(value, (_key, item) =>
    item?.constructor === Object ? pick(item, Object.keys(item).sort()) : (item ?? null),
  );

export const digestOf = (value) => sha(canonical(value));

export const pick = (object, keys) => Object.fromEntries(keys.map((key) => [key, object[key]]));

/** The reference ends the header at the first `---` before a line break, even inside a value. */
function envelopeOf(file) {
  const end = file.text.indexOf("---\n", 4);
  const header = parse(file.text.slice(4, end), { version: "1.1" });
  return { ...file, id: path.basename(file.name, ".md"), header, body: file.text.slice(end + 5) };
}

export function readWorkspace(root) {
  const read = (folder, name) => {
    const bytes = fs.readFileSync(path.join(root, "fcop", folder, name));
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    return { folder, name, text, sha: sha(bytes) };
  };
  const files = Object.keys(FOLDERS).flatMap((folder) =>
    fs.readdirSync(path.join(root, "fcop", folder)).map((name) => read(folder, name)),
  );
  const envelopes = files.filter(({ folder, name }) => folder !== "cold" && name.endsWith(".md")).map(envelopeOf);
  const operations = (kind) =>
    files
      .filter(({ name }) => name.startsWith(kind) && name.endsWith(".json"))
      .map((file) => ({ ...file, json: JSON.parse(file.text) }));
  return {
    files,
    envelopes,
    manifest: JSON.parse(read(".", "fcop.json").text),
    creates: operations("create-"),
    receipts: operations("transition-"),
    ofType: (type) => envelopes.filter(({ header }) => header.type === type),
    named: (id) => envelopes.find((envelope) => envelope.id === id),
  };
}

export const familyLockName = (workspace_id, root_task_id) =>
  `family-${digestOf({ contract: "fcop-family-lock-v1", root_task_id, workspace_id })}.lock`;
