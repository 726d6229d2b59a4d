// What the small entry loads on demand. It is bundled apart, so that hooks do not pay for it.
export { attend } from "@/server/agents/attend";
export { commitMadeBy } from "@/server/agents/commit-seen";
export { observeCheck } from "@/server/checks/observe";
export { askApproval, uncommittedAmong } from "@/server/guard/consult";
export { rebuildRoll } from "@/server/guard/rebuild";
export { runCli } from "./cli";
