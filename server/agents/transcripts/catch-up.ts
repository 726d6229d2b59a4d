import type { HookCall } from "@/server/agents/adapter";
import type { Project } from "@/server/store/project";

export async function catchUpOn(_call: HookCall, _agent: string, _project: Project): Promise<void> {}
