import { readAction } from "@/lib/guard/policy/read-action";
import { EXAMPLE_TOOL } from "@/lib/tools/tools";
import { readCall } from "@/server/tools/adapters";

const COMMAND = `cd src && CI=1 npm test -- "$FILE" 2>&1 | grep -v 'ok' > out.txt; ls *.ts; git diff $(cat base)`;
const FOLDERS = { worktree: "/project", cwd: "/project", home: "/home" };

/** Reads made-up tool calls, so that V8 compiles what ordinary ones need. Nothing is run or recorded. */
export async function readSampleCalls(): Promise<void> {
  const call = { session_id: "sample", tool_name: "Bash", tool_input: { command: COMMAND }, tool_response: {} };
  for (const name of ["PreToolUse", "PostToolUse"]) await readCall(EXAMPLE_TOOL.id, { ...call, hook_event_name: name });
  readAction({ kind: "shell", command: COMMAND }, FOLDERS, {});
  readAction({ kind: "read", paths: ["src/index.ts"] }, FOLDERS, {});
  readAction({ kind: "edit", writes: [{ path: "src/index.ts", how: "replace" }] }, FOLDERS, {});
}
