import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import Ajv from "ajv/dist/2020";
import addFormats from "ajv-formats";
import { expect, test } from "../support/fixtures";
import { SHARED_DATA } from "../support/sandbox";
import { canonical, digestOf, FOLDERS, pick, readWorkspace } from "./files";

const SCHEMAS = path.join(SHARED_DATA, "fcop-4/schemas");
const AUTHORIZED = ["evidence_ref", "evidence_digest", "authorization_ref", "authorization_digest"];
const MOVES = {
  create_task: { from: null, to: "inbox", keys: [] },
  claim_task: { from: "inbox", to: "active", keys: ["attempt_id"] },
  submit_task: { from: "active", to: "review", keys: ["evidence_ref", "evidence_digest"] },
  approve_task: { from: "review", to: "done", keys: AUTHORIZED, review: /^acceptance approved$/ },
  reject_task: { from: "review", to: "active", keys: [...AUTHORIZED, "attempt_id"], review: /^rejection rejected$/ },
  reopen_task: {
    from: "done",
    to: "active",
    keys: [...AUTHORIZED, "attempt_id"],
    review: /^(reopen approved|authorization authorize)$/,
  },
  archive_task: { from: "done", to: "archive", keys: [...AUTHORIZED, "attempt_id"] },
};

const READ_HEADERS = String.raw`
import json, sys, yaml
def read(text): return yaml.safe_load(text.split("---\n")[0])
def moved(header): return read(yaml.safe_dump(header, allow_unicode=True)) if header["type"] == "TASK" else header
print(json.dumps([moved(read(text[4:])) for text in json.load(sys.stdin.buffer)]))`;

const kindOf = ({ header }) => `${header.review_kind} ${header.decision}`;

/** Checks every file against the protocol's schemas and its rules across files. Returns what it read. */
export function expectConformance(root) {
  const workspace = readWorkspace(root);
  checkSchemas(workspace);
  checkWithPyYaml(workspace);
  checkFiles(workspace);
  for (const task of workspace.ofType("TASK")) {
    checkCreation(task, workspace);
    checkHistory(task, workspace);
    checkReceipts(task, workspace);
  }
  const spent = workspace.ofType("TASK").flatMap(({ header }) => header.transitions.flatMap(authorizationsOf));
  expect(spent, "each authorization is used once").toEqual([...new Set(spent)]);
  return workspace;
}

const authorizationsOf = (event) => event.authorization_ref ?? [];

const skipped = (what) => console.log(`${test.info().title}: skipped ${what}`);

function checkSchemas({ manifest, envelopes, creates, receipts }) {
  if (!fs.existsSync(SCHEMAS)) return skipped("the schemas, since ../shared/data is absent");
  const schemas = fs.readdirSync(SCHEMAS).map((name) => JSON.parse(fs.readFileSync(path.join(SCHEMAS, name), "utf8")));
  const ajv = addFormats(new Ajv({ schemas, strict: false }));
  for (const [schema, name, value] of [
    ["workspace", "fcop.json", manifest],
    ...envelopes.map(({ id, header }) => [id.split("-")[0].toLowerCase(), id, header]),
    ...creates.map((file) => ["create-operation", file.name, file.json]),
    ...receipts.map((file) => ["lifecycle-receipt", file.name, file.json]),
  ]) {
    const valid = ajv.validate(`https://fcop.dev/schemas/v4/${schema}.schema.json`, value);
    expect(valid, `${name}: ${ajv.errorsText()}`).toBe(true);
  }
}

/** The reference's parser must read the same headers, and a task's again after it has rewritten it for a move. */
function checkWithPyYaml({ envelopes }) {
  if (spawnSync("python3", ["-c", "import yaml"]).status !== 0) return skipped("PyYAML, which is absent");
  const input = JSON.stringify(envelopes.map(({ text }) => text));
  const headers = JSON.parse(execFileSync("python3", ["-c", READ_HEADERS], { input, encoding: "utf8" }));
  expect(headers).toEqual(envelopes.map(({ header }) => header));
}

function checkFiles({ files, envelopes, manifest, creates, receipts, named }) {
  const strays = files.filter(({ folder, name }) => !FOLDERS[folder].test(name));
  expect(strays, "stray files").toEqual([]);
  for (const { name, text, json } of [...creates, ...receipts]) {
    expect(text, name).toBe(`${canonical(json)}\n`);
    expect(named(json.task_id), `the task of ${name}`).toBeDefined();
  }
  for (const { id, folder, text, header } of envelopes) {
    expect(text, id).toMatch(/^---\n[^\r]*\n---\n\n([^\r]*[^\r\n])?\n$/);
    expect(named(id).folder, `the only folder of ${id}`).toBe(folder);
    expect(header, id).toMatchObject({ [`${header.type.toLowerCase()}_id`]: id, workspace_id: manifest.workspace_id });
    for (const target of [header.parent, header.branch_of, header.subject_ref])
      if (target && target !== `workspace:${manifest.workspace_id}`)
        expect(named(target)?.header.type, `${id} points to ${target}`).toBe("TASK");
    const references = header.references ?? [];
    expect(references, id).toEqual([...new Set(references)].sort());
    expect(references.join(" "), id).not.toMatch(/[/\\]|\.\./);
  }
}

function checkCreation({ id, header, body, sha }, { creates }) {
  const operation = pick(header, ["workspace_id", "operation_kind", "operation_id"]);
  const request = pick(header, ["sender", "recipient", "subject", "priority", "parent", "branch_of", "references"]);
  const digest = digestOf({ contract: "fcop-create-task-v1", ...operation, ...request, body });
  const key = digestOf(operation);
  expect(header.normalized_request_digest, id).toBe(digest);
  expect(header.transitions[0], id).toMatchObject({ at: header.created_at, by: header.sender });
  expect(creates.find(({ name }) => name === `create-${key}.json`)?.json, id).toMatchObject({
    ...operation,
    key,
    digest,
    task_id: id,
    path: `fcop/_lifecycle/inbox/${id}.md`,
    ...(header.transitions.length === 1 && { content_digest: sha }),
  });
}

/** The one report of an attempt that no other replaces. */
function headOf(task, attempt, { ofType }) {
  const group = ofType("REPORT").filter(({ header }) => header.subject_ref === task && header.attempt_id === attempt);
  const replaced = group.flatMap(({ id, header }) => {
    if (header.report_kind === "final") return [];
    const earlier = group.filter((report) => header.references.includes(report.id));
    expect(earlier, `what ${id} replaces`).toHaveLength(1);
    return earlier;
  });
  const heads = group.filter((report) => !replaced.includes(report));
  expect(heads, `the heads of ${task}`).toHaveLength(Math.min(group.length, 1));
  return heads[0]?.id;
}

function checkHistory({ id, folder, header }, workspace) {
  const attempts = [];
  let stage = null;
  for (const event of header.transitions) {
    const { from, to, keys, review } = MOVES[event.tool];
    const where = `${event.tool} of ${id}`;
    const attempt = attempts.at(-1);
    const { family_digest: _family, ...plain } = event;
    expect(Object.keys(plain).sort(), where).toEqual(["at", "by", "from", "to", "tool", ...keys].sort());
    expect([stage, event.from, event.to], where).toEqual([from, from, to]);

    const evidence = (event.evidence_ref ?? []).map(workspace.named);
    expect(event.evidence_digest ?? [], where).toEqual(evidence.map(({ sha }) => sha));
    if (from === "active" || from === "review") expect(evidence[0].id, where).toBe(headOf(id, attempt, workspace));
    if (review) {
      expect(evidence, where).toHaveLength(from === "review" ? 2 : 1);
      expect(kindOf(evidence.at(-1)), where).toMatch(review);
      expect(evidence.at(-1).header, where).toMatchObject({ subject_ref: id, attempt_id: attempt });
    }
    if (from === "review") expect(evidence[1].header.references, where).toContain(evidence[0].id);
    if (event.authorization_ref) checkAuthorization(event, { subject_ref: id, attempt_id: attempt }, workspace);
    if (to === "archive") expect(event.attempt_id, where).toBe(attempt);
    if (to === "active") attempts.push(event.attempt_id);
    stage = to;
  }
  expect(folder, id).toBe(`_lifecycle/${stage}`);
  expect(attempts, id).toEqual([...new Set(attempts)]);
  headOf(id, attempts.at(-1), workspace);
}

function checkAuthorization(event, binding, { named, manifest }) {
  const authorization = named(event.authorization_ref);
  const { id, header, sha } = authorization;
  const own = { approve_task: "acceptance approved", reject_task: "rejection rejected" }[event.tool];
  expect(["authorization authorize", own], id).toContain(kindOf(authorization));
  expect(event.authorization_digest, id).toBe(sha);
  expect(header, id).toMatchObject({
    ...binding,
    operation_kind: "lifecycle_transition",
    authorization_scope: "single_use",
    issued_at: expect.any(String),
    issuer_proof: expect.anything(),
  });
  expect(header.transition, id).toEqual(pick(event, ["from", "to"]));
  expect(header.family_digest ?? null, id).toBe(event.family_digest ?? null);
  expect(manifest.profiles, id).toContain(header.profile_ref);
}

/** Each move has one finished receipt, and their digests run unbroken from the created file to today's. */
function checkReceipts({ id, header, sha }, { creates, receipts, named }) {
  const own = receipts.filter(({ json }) => json.task_id === id);
  const moves = header.transitions.slice(1);
  expect(own, `the receipts of ${id}`).toHaveLength(moves.length);
  let digest = creates.find(({ json }) => json.task_id === id).json.content_digest;
  let attempt;
  for (const event of moves) {
    const { name, json } = own.find((receipt) => receipt.json.source_digest === digest) ?? {};
    const left = attempt;
    attempt = event.attempt_id ?? attempt;
    expect(json, `the receipt for ${event.tool} of ${id}`).toMatchObject({
      stage: "COMMITTED",
      workspace_id: header.workspace_id,
      from_stage: event.from,
      to_stage: event.to,
      tool: event.tool,
      actor: event.by,
      attempt_id: attempt,
      source_path: `fcop/_lifecycle/${event.from}/${id}.md`,
      target_path: `fcop/_lifecycle/${event.to}/${id}.md`,
      evidence_ref: event.evidence_ref ?? [],
      evidence_digest: event.evidence_digest ?? [],
      ...(event.authorization_ref && {
        ...pick(event, ["authorization_ref", "authorization_digest"]),
        review_ref: event.evidence_ref.find((ref) => ref.startsWith("REVIEW-")) ?? null,
        profile_ref: named(event.authorization_ref).header.profile_ref,
        family_digest: event.family_digest ?? null,
        source_attempt_id: left,
        target_attempt_id: attempt,
      }),
    });
    expect(json.transition, name).toEqual(event);
    expect(Object.keys(json), name).toHaveLength(event.authorization_ref ? 29 : 21);
    expect([null, json.evidence_ref.find((ref) => ref.startsWith("REPORT-"))], name).toContain(json.report_ref);
    expect(name).toBe(`transition-${json.operation_id.replace(/urn:uuid:|-/g, "")}.json`);
    expect(json.normalized_transition_digest, name).toBe(requestDigestOf(json));
    digest = json.target_digest;
  }
  expect(digest, `the last digest of ${id}`).toBe(sha);
}

function requestDigestOf(receipt) {
  return digestOf({
    contract: "fcop-lifecycle-transition-request-v1",
    ...pick(receipt, ["workspace_id", "task_id", "from_stage", "to_stage", "tool", "actor", "report_ref"]),
    ...(receipt.authorization_ref && {
      ...pick(receipt, ["review_ref", "authorization_ref", "family_digest"]),
      profile_ref: receipt.request_profile_ref,
    }),
  });
}
