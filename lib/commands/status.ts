import * as z from "zod";
import type { TaskLink } from "@/lib/tasks/workspace";
import type { Need } from "@/lib/views/needs/need";
import type { Stuck } from "@/lib/views/tasks/stuck";
import { returning } from "./define";

export interface Status {
  /** When the ages were counted. */
  at: string;
  count: number;
  /** Most urgent first. */
  needs: Need[];
  /** How many open tasks each stage holds. */
  open: Record<"inbox" | "active" | "review", number>;
  stuck: (TaskLink & Stuck & { title: string })[];
}

export const statusCommands = {
  status: returning<Status>()({
    summary: "Show what needs you, each with the command that clears it, and why tasks are stuck",
    example: "holdpoint status",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
  }),
  dismiss: returning<Need[]>()({
    summary: "Take lines off Needs you, such as an override that you have seen. Nothing else changes",
    example: "holdpoint dismiss 3f9c2a1b",
    access: "admin",
    writes: true,
    input: z.strictObject({
      ids: z.array(z.string().trim().toLowerCase().max(64)).min(1).max(1000).describe("from `holdpoint status`"),
    }),
    positional: ["ids"],
  }),
};
