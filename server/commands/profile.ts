import type { Profile } from "@/lib/commands/profile";
import { Refusal } from "@/lib/commands/refusal";
import { PROFILE } from "@/lib/fcop4/authorization";
import { adoptProfile } from "@/server/store/fcop4/init";
import type { Project } from "@/server/store/project";
import type { Handlers } from "./context";

export const profileHandlers: Handlers<"profile show" | "profile adopt"> = {
  "profile show": (_input, { project }) => profileOf(project),

  "profile adopt"(_input, { project }) {
    const { applies, adopted } = profileOf(project);
    if (!applies)
      throw new Refusal("usage", `${project.info.format} has no profiles. Judgments move tasks without one.`);
    if (!adopted) adoptProfile(project.root);
    project.reread([]);
    return profileOf(project);
  },
};

function profileOf({ format }: Project): Profile {
  const profiles = [...(format?.profiles ?? [])];
  return { id: PROFILE, applies: format?.profiles !== undefined, adopted: profiles.includes(PROFILE), profiles };
}
