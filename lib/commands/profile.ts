import * as z from "zod";
import { returning } from "./define";

/** Holdpoint as an FCoP authorization profile, and where a workspace stands with it. */
export interface Profile {
  id: string;
  /** False where the workspace's version of FCoP has no profiles. */
  applies: boolean;
  adopted: boolean;
  /** All that the workspace has adopted. */
  profiles: string[];
}

export const profileCommands = {
  "profile show": returning<Profile>()({
    summary: "Show whether judgments may authorize moves in this workspace",
    example: "holdpoint profile show",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
  }),
  "profile adopt": returning<Profile>()({
    summary: "Add Holdpoint to the authorization profiles of an FCoP 4 workspace",
    example: "holdpoint profile adopt",
    access: "admin",
    writes: true,
    requestable: true,
    input: z.strictObject({}),
  }),
};
