import { observeCheck } from "@/server/evidence/observe";
import { askApproval, uncommittedAmong } from "@/server/guard/consult";
import { rebuildGuardState } from "@/server/guard/rebuild";
import { handleLifecycle } from "@/server/sessions/lifecycle";
import { commitMadeBy } from "@/server/tools/commit-seen";
import { runCli } from "./cli";

// What the small entry loads on demand. It is bundled apart, so that hooks do not pay for it.
export { handleLifecycle } from "@/server/sessions/lifecycle";
export { commitMadeBy } from "@/server/tools/commit-seen";
export { observeCheck } from "@/server/evidence/observe";
export { askApproval, uncommittedAmong } from "@/server/guard/consult";
export { rebuildGuardState } from "@/server/guard/rebuild";
export { runCli } from "./cli";
