/** What it does, then the keys that do it. A space separates keys that are pressed together or in turn. */
export type Shortcut = readonly [does: string, ...keys: string[]];

/** For the `?` sheet. Each key is bound by the view that it acts on. */
export const SHORTCUTS: Readonly<Record<string, readonly Shortcut[]>> = {
  Anywhere: [
    ["Find anything", "Ctrl K", "⌘ K"],
    ["Catch up", "U"],
    ["New task", "N"],
    ["New issue", "I"],
    ["Send a form", "Ctrl Enter"],
    ["Close or cancel", "Esc"],
    ["These shortcuts", "?"],
  ],
  Board: [
    ["Next, previous task", "J", "K"],
    ["Move between cards", "↑", "↓", "←", "→"],
    ["Board or list", "V"],
    ["Resize, on a pane's edge", "←", "→"],
  ],
  "Selected task": [
    ["Review its diff, or go back", "D"],
    ["Run checks", "C"],
    ["Allow", "Y"],
    ["Block", "B"],
    ["Release", "R"],
    ["Accept", "A"],
    ["Land", "L"],
  ],
  Review: [
    ["Next, previous file", "J", "K"],
    ["Mark as viewed", "V"],
    ["Unified or split", "S"],
    ["Search the diff", "/"],
    ["Write a note", "M"],
  ],
  Stream: [
    ["Search", "/"],
    ["Pause or follow", "P"],
  ],
  Replay: [
    ["Play or pause", "Space"],
    ["Step", "←", "→"],
    ["Previous, next mark", "[", "]"],
    ["Start, end", "Home", "End"],
  ],
};

export const WORKSPACE_SHORTCUTS: typeof SHORTCUTS = { Workspaces: [["Switch", "W"]] };
