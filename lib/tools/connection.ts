import type { Tool } from "./tools";

export interface HookFault {
  at: string;
  message: string;
}

export interface Connection {
  tool: Tool;
  name: string;
  /** Its program is on the PATH. */
  installed: boolean;
  /** `outdated`: a part is missing, or starts another copy of Holdpoint. */
  state: "connected" | "outdated" | "not_connected" | "unreadable";
  /** What is wrong and what to do, for `outdated` and `unreadable`. */
  why: string | null;
  lastEvent: { at: string; agent: string; kind: string } | null;
  /** The latest of the past day, oldest first. */
  faults: HookFault[];
  /** What the person must do after connecting, before events arrive. */
  todo: string[];
}
