import { APPROVAL_MINUTES } from "@/lib/approvals/words";
import { type Action, commandLine, type Facts, type Finding, running } from "@/lib/needs/need";
import { who } from "./words";

export function approvals({ docket, seats }: Facts): Finding[] {
  return docket.approvals.map((approval) => {
    const { request, agent, colour, standing, at } = approval;
    const always = running(
      "Always allow",
      { command: "approve", input: { request, always: true } },
      request,
      "--always",
    );
    const deny: Action = { label: "Deny", line: `${commandLine("deny", request)} -m REASON`, page: { deny: request } };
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
