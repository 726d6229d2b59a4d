import * as z from "zod";
import { Refusal } from "@/lib/base/refusal";
import { PROFILE } from "@/lib/fcop4/authorization";
import { paragraphs } from "@/server/commands/text/layout";
import { adoptProfile } from "@/server/fcop4/init";
import type { Project } from "@/server/store/project";
import { defineCommand } from "./define";

/** Holdpoint as an FCoP authorization profile, and where a workspace stands with it. */
interface Profile {
  id: string;
  /** False where the workspace's version of FCoP has no profiles. */
  applies: boolean;
  adopted: boolean;
  /** All that the workspace has adopted. */
  profiles: string[];
}

export const profileCommands = {
  "profile show": defineCommand({
    summary: "Show whether judgments may authorize moves in this workspace",
    example: "holdpoint profile show",
    group: "Let judgments authorize moves in an FCoP 4 workspace",
    section: "maintain",
    access: "anyone",
    writes: false,
    input: z.strictObject({}),
    run: (_input, { project }) => describeProfile(project),
    text: renderProfile,
  }),

  "profile adopt": defineCommand({
    summary: "Add Holdpoint to the authorization profiles of an FCoP 4 workspace",
    example: "holdpoint profile adopt",
    access: "admin",
    writes: true,
    requestable: true,
    input: z.strictObject({}),
    run(_input, { project }): Profile {
      const { applies, adopted } = describeProfile(project);
      if (!applies)
        throw new Refusal("usage", `${project.info.format} has no profiles. Judgments move tasks without one.`);
      if (!adopted) adoptProfile(project.root);
      project.reread([]);
      return describeProfile(project);
    },
    text: (profile) =>
      paragraphs(
        renderProfile(profile),
        "Restart any Python program that holds this workspace open: fcop.json is read once.",
      ),
  }),
};

function describeProfile({ format }: Project): Profile {
  const profiles = [...(format?.profiles ?? [])];
  return { id: PROFILE, applies: format?.profiles !== undefined, adopted: profiles.includes(PROFILE), profiles };
}

function renderProfile({ id, applies, adopted, profiles }: Profile): string {
  if (!applies) return "This workspace's version of FCoP has no profiles. Judgments move tasks without one.";
  const others = profiles.filter((profile) => profile !== id);
  return paragraphs(
    adopted
      ? `${id} is adopted: a judgment by ADMIN or the PM authorizes its move.`
      : `${id} is not adopted, so no task can be accepted, sent back from review, reopened or archived.\n` +
          "ADMIN adopts it with `holdpoint profile adopt`.",
    others.length > 0 ? `Other profiles: ${others.join(", ")}` : null,
  );
}
