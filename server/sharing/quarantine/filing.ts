import fs from "node:fs";
import path from "node:path";
import { Refusal } from "@/lib/base/refusal";
import type { Settings } from "@/lib/settings/settings";
import { faultOfDestination, tidyPath } from "@/lib/sharing/quarantine/destination";
import { ifPresent, publish } from "@/server/system/files";
import { SET_ASIDE_FOLDER } from "@/server/system/paths";

/** The path that `typed` means for this draft, if a draft may go there. A folder keeps the draft's name. */
export function resolveDestination(root: string, draft: string, typed: string, settings: Settings): string {
  const given = tidyPath(typed.startsWith(`${root}/`) ? typed.slice(root.length + 1) : typed);
  const refuseIf = (fault: string | null): void => {
    if (fault) throw new Refusal("bad_destination", `${typed} ${fault}. Choose another place.`);
  };
  refuseIf(typed === "/" ? "is not a path inside the project" : faultOfDestination(given, settings));
  const isFolder = /[/\\]$/.test(typed) || statsAt(root, given)?.isDirectory();
  const to = isFolder ? path.posix.join(given, path.basename(draft)) : given;
  refuseIf(faultOfDestination(to, settings) ?? faultOnTheWay(root, to));
  return to;
}

/** Lands the text that was scanned, not whatever the draft holds by now. Needs the lock. */
export function land(root: string, draft: string, text: string, to: string): void {
  if (!publish(path.join(root, to), text)) {
    throw new Refusal("exists", `${to} exists already, and is not overwritten. Choose another name.`);
  }
  // Its writer takes no lock, so an edit made meanwhile stays in the tray.
  const file = path.join(root, draft);
  if (ifPresent(() => fs.readFileSync(file, "utf8")) === text) fs.rmSync(file);
}

/** Moves a draft, unread, to a name that is free, and returns it. Needs the lock. */
export function setAside(root: string, draft: string): string {
  const placeAt = (turn: number): string => `${SET_ASIDE_FOLDER}/rejected/${turn}/${path.basename(draft)}`;
  let turn = 1;
  while (statsAt(root, placeAt(turn))) turn++;
  const kept = path.join(root, placeAt(turn));
  fs.mkdirSync(path.dirname(kept), { recursive: true });
  fs.renameSync(path.join(root, draft), kept);
  return placeAt(turn);
}

function faultOnTheWay(root: string, to: string): string | null {
  for (let folder = path.posix.dirname(to); folder !== "."; folder = path.posix.dirname(folder)) {
    const stats = statsAt(root, folder);
    if (stats?.isSymbolicLink()) return `goes through a link, ${folder}`;
    if (stats?.isDirectory() === false) return `goes through a file, ${folder}`;
  }
  return null;
}

function statsAt(root: string, file: string): fs.Stats | null {
  return ifPresent(() => fs.lstatSync(path.join(root, file)));
}
