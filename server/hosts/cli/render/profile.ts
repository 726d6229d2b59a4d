import type { Profile } from "@/lib/commands/profile";
import { paragraphs } from "./layout";
import type { Renderers } from "./renderer";

export const profileRenderers: Renderers<"profile show" | "profile adopt"> = {
  "profile show": { text: renderProfile },
  "profile adopt": {
    text: (profile) =>
      paragraphs(
        renderProfile(profile),
        "Restart any Python program that holds this workspace open: fcop.json is read once.",
      ),
  },
};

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
