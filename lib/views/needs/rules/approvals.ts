import { APPROVAL_MINUTES } from "@/lib/guard/approvals/words";
import { type NeedAction, commandLine, type Facts, type NeedDraft, running } from "./need";
import { who } from "./words";

export function approvals({ openItems, seats }: Facts): NeedDraft[] {
  return openItems.approvals.map((approval) => {
    const { request, agent, colour, standing, at } = approval;
    const always = running(
      "Always allow",
      { command: "approve", input: { request, always: true } },
      request,
      "--always",
    );
    const deny: NeedAction = {
      label: "Deny",
      line: `${commandLine("deny", request)} -m REASON`,
      page: { deny: request },
    };
    return {
      kind: "approval",
      key: [request],
      reason: `${who(agent, seats)} asks to take ${colour === "red" ? "a red" : "an unclassified"} action. An approval lasts ${APPROVAL_MINUTES} minutes.`,
      since: at,
      approval,
      actions: [
        running("Approve once", { command: "approve", input: { request } }, request),
        ...(standing.length > 0 ? [always] : []),
        deny,
      ],
    };
  });
}
