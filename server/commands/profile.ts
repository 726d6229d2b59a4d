import { Refusal } from "@/lib/base/refusal";
import type { Profile } from "@/lib/commands/profile";
import { PROFILE } from "@/lib/fcop4/authorization";
import { adoptProfile } from "@/server/fcop4/init";
import type { Project } from "@/server/store/project";
import type { Handlers } from "./define";

export const profileHandlers: Handlers<"profile show" | "profile adopt"> = {
  "profile show": (_input, { project }) => describeProfile(project),

  "profile adopt"(_input, { project }) {
    const { applies, adopted } = describeProfile(project);
    if (!applies)
      throw new Refusal("usage", `${project.info.format} has no profiles. Judgments move tasks without one.`);
    if (!adopted) adoptProfile(project.root);
    project.reread([]);
    return describeProfile(project);
  },
};

function describeProfile({ format }: Project): Profile {
  const profiles = [...(format?.profiles ?? [])];
  return { id: PROFILE, applies: format?.profiles !== undefined, adopted: profiles.includes(PROFILE), profiles };
}
