import fs from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import type { Sandbox } from "../support/sandbox";
import { Model } from "./model";

const STAGES = ["inbox", "active", "review", "done", "archive"];
const LEDGER = ".holdpoint/ledger.jsonl";
const PENDING = ".holdpoint/pending.json";

const stem = (name: string) => path.basename(name, ".md");

/** Reads a workspace's files between commands, and holds them against the model and against what it saw before. */
export class Witness {
  readonly model = new Model();
  #lines: string[] = [];
  readonly #tasksSeen = new Set<string>();
  readonly #reviews = new Map<string, string>();

  constructor(
    readonly project: Sandbox,
    readonly fcop: 3 | 4,
  ) {}

  /** No write is waiting to be finished. */
  get isSettled() {
    return !fs.existsSync(this.project.path(PENDING));
  }

  /** Checks everything, and returns the entries that are new. */
  look() {
    const lines = this.#promisedLines();
    expect(lines.slice(0, this.#lines.length), "the ledger only grows").toEqual(this.#lines);
    const entries = lines.slice(this.#lines.length).map((line) => JSON.parse(line));
    this.#lines = lines;
    for (const entry of entries) this.model.apply(entry);
    this.#checkTasks();
    this.#checkReviews();
    return entries;
  }

  /** A saved plan counts as written, since the next writer must finish it. Keys are sorted, as their order is free. */
  #promisedLines() {
    const ledger = fs.readFileSync(this.project.path(LEDGER));
    const plan = this.isSettled ? { ledgerBytes: ledger.length, entries: [] } : JSON.parse(this.project.read(PENDING));
    const written = ledger.subarray(0, plan.ledgerBytes).toString().split("\n").slice(0, -1);
    return [...written.map((line) => JSON.parse(line)), ...plan.entries].map((entry) =>
      JSON.stringify(entry, (_key, value) =>
        value?.constructor === Object
          ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)))
          : value,
      ),
    );
  }

  #checkTasks() {
    const places = STAGES.flatMap((stage) => this.#envelopes(`_lifecycle/${stage}`).map((name) => [name, stage]));
    const names = new Set(places.map(([name]) => name));
    expect(
      [...this.#tasksSeen].filter((name) => !names.has(name)),
      "lost tasks",
    ).toEqual([]);
    for (const name of names) this.#tasksSeen.add(name);
    // FCoP 4 writes a task's new copy before it removes the old one.
    if (this.fcop === 3 || this.isSettled) expect(places, "doubled tasks").toHaveLength(names.size);
    if (!this.isSettled) return;
    const expected = [...this.model.tasks.values()].map(({ name, stage }) => [stem(name), stage]);
    expect(Object.fromEntries(places)).toEqual(Object.fromEntries(expected));
    expect(this.#envelopes("reports")).toEqual(expect.arrayContaining([...this.model.reports].map(stem)));
  }

  #checkReviews() {
    const now = new Map(this.#envelopes("reviews").map((name) => [name, this.project.read(`fcop/reviews/${name}.md`)]));
    expect(
      [...this.#reviews].filter(([name, text]) => now.get(name) !== text),
      "changed judgments",
    ).toEqual([]);
    for (const [name, text] of now) this.#reviews.set(name, text);
    if (!this.isSettled) return;
    const judged = [...this.model.reviews.keys()].map(stem).sort();
    // FCoP 4 also keeps its authorizations as reviews.
    expect([...now.keys()].sort()).toEqual(this.fcop === 3 ? judged : expect.arrayContaining(judged));
  }

  #envelopes(folder: string) {
    const files = fs.existsSync(this.project.path(`fcop/${folder}`)) ? this.project.list(`fcop/${folder}`) : [];
    return files.filter((name) => name.endsWith(".md")).map(stem);
  }
}
