import fs from "node:fs";
import path from "node:path";
import { hashValue } from "@/lib/base/digest";
import { MAX_SETTINGS_BYTES } from "@/lib/base/limits";
import { Refusal } from "@/lib/base/refusal";
import { errorMessage } from "@/lib/base/words";
import type { Team } from "@/lib/fcop/manifest";
import { type Settings, SETTINGS_FILE, settingsSchema } from "@/lib/settings/settings";
import type { Problem } from "@/lib/tasks/workspace";
import { ifPresent, readText, sizeFault } from "@/server/system/files";
import { parseSettings } from "./settings-file";

export interface Configuration {
  /** The text of holdpoint.yaml that is in force. */
  accepted: string;
  /** The file's text, where it has been edited since. `fault` says why it cannot be accepted. */
  waiting: { text: string; digest: string; fault: string | null } | null;
}

const NONE = settingsSchema.parse({});

/** The settings in force are those in the ledger. The file is only a proposal, so no agent can turn a check into `true`. */
export class SettingsReader {
  settings: Settings = NONE;
  configuration: Configuration = { accepted: "", waiting: null };
  faults: Problem[] = [];
  /** Those in force are a later release's, and may hold a gate that this one would skip. */
  isNewer = false;
  readonly #file: string;
  #texts = "";

  constructor(root: string) {
    this.#file = path.join(root, SETTINGS_FILE);
  }

  refresh(accepted: string, team?: Team): void {
    const tooLarge = sizeFault(this.#file, MAX_SETTINGS_BYTES);
    const text = tooLarge ? "" : ifPresent(() => readText(this.#file));
    const texts = JSON.stringify([accepted, text, tooLarge, team?.roles]);
    if (texts === this.#texts) return;
    this.#texts = texts;

    const inForce = attempt(accepted);
    // Only an edit is held against the team, so that no change to that puts the settings out of force.
    const proposed = text === null || text === accepted ? inForce : attempt(text, team);
    const fault = tooLarge ? `${SETTINGS_FILE}: ${tooLarge}` : proposed instanceof Refusal ? proposed.message : null;
    // An edit to comments or layout changes nothing, and so waits for nobody.
    const isWaiting = text !== null && (fault !== null || hashValue(proposed) !== hashValue(inForce));
    this.settings = inForce instanceof Refusal ? NONE : inForce;
    this.isNewer = isNewer(inForce);
    this.configuration = { accepted, waiting: isWaiting ? { text, digest: hashValue(text), fault } : null };
    const firstStep = isNewer(proposed) ? "Upgrade Holdpoint" : fault ? "Correct it" : "Read the edit";
    const problem: Problem = {
      code: "settings_waiting",
      path: SETTINGS_FILE,
      cause:
        fault ?? `An edit (${hashValue(text).slice(0, 7)}) is waiting, and the earlier settings are still in force`,
      remedy: `${firstStep}, then run \`holdpoint config accept\` as ADMIN.`,
      since: fs.statSync(this.#file, { throwIfNoEntry: false })?.mtime.toISOString(),
    };
    this.faults = isWaiting ? [problem] : [];
  }
}

/** The settings, or what is wrong with them. */
function attempt(text: string, team?: Team): Settings | Refusal {
  try {
    return parseSettings(text, team);
  } catch (error) {
    return error instanceof Refusal
      ? error
      : new Refusal("invalid_settings", `${SETTINGS_FILE}: ${errorMessage(error)}`);
  }
}

function isNewer(read: Settings | Refusal): boolean {
  return read instanceof Refusal && read.code === "newer_format";
}
