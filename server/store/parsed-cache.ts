import type { Envelope } from "@/lib/fcop/envelope";
import { PARSED_CACHE } from "@/server/system/paths";
import { loadOwnCache, saveOwnCache } from "./caches";

/** The files of one type and day, by the hundred, or those whose random ids begin alike. */
const SHARD = /^[a-z]+-(?:\d{8}-[a-z]?\d*(?=\d\d)|\w{0,2})/i;

/** By file name, so that a task's move replaces its entry. */
type Shard = Map<string, [stamp: string, json: string]>;

/** Envelopes as they were parsed, for whoever reads very many. Each is valid while its file's stamp is the same. */
export class ParsedCache {
  readonly #root: string;
  readonly #shards = new Map<string, Shard>();
  readonly #changed = new Set<string>();
  /** A time with no zone is read as local. */
  readonly #zone = [0, 6].map((month) => new Date(2026, month).getTimezoneOffset()).join();

  constructor(root: string) {
    this.#root = root;
  }

  get(file: string, name: string, stamp: string): Envelope | undefined {
    const [known, json] = this.#shard(name).get(name) ?? [];
    const envelope = known === stamp && json ? (JSON.parse(json) as Envelope) : undefined;
    return envelope?.path === file ? envelope : undefined;
  }

  set(envelope: Envelope, stamp: string): void {
    this.#shard(envelope.name).set(envelope.name, [stamp, JSON.stringify(envelope)]);
    this.#changed.add(shardOf(envelope.name));
  }

  /** Stores what is new, and lets go of the rest. */
  flush(): void {
    for (const key of this.#changed)
      saveOwnCache(this.#root, `${PARSED_CACHE}/${key}`, [this.#zone, this.#shards.get(key)]);
    this.#changed.clear();
    this.#shards.clear();
  }

  #shard(name: string): Shard {
    const key = shardOf(name);
    let shard = this.#shards.get(key);
    if (!shard) {
      const [zone, saved] = loadOwnCache<[string, Shard]>(this.#root, `${PARSED_CACHE}/${key}`) ?? [];
      shard = (zone === this.#zone && saved) || new Map();
      this.#shards.set(key, shard);
    }
    return shard;
  }
}

function shardOf(name: string): string {
  return SHARD.exec(name)?.[0].toUpperCase() ?? "";
}
