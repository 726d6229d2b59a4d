import { namesIn } from "@/lib/shell/options";
import type { RuleName } from "./built-in";

/** The built-in tools of Claude Code, Codex, Gemini CLI and Cursor that change no file, in lower case. */
const OWN_TOOLS = `
  agent askuserquestion bashoutput enterplanmode exitplanmode glob grep killbash killshell listmcpresourcestool ls lsp
  notebookread read readmcpresourcetool sendmessage skill slashcommand task taskcreate taskget tasklist taskoutput
  taskstop taskupdate todoread todowrite toolsearch webfetch websearch

  close_agent grep_files list_agents list_dir list_mcp_resource_templates list_mcp_resources read_mcp_resource
  request_user_input resume_agent send_input send_message spawn_agent tool_search update_plan view_image wait
  wait_agent web_search write_stdin

  activate_skill ask_user codebase_investigator complete_task enter_plan_mode exit_plan_mode get_internal_docs
  google_web_search grep_search invoke_agent list_directory read_file read_many_files save_memory
  search_file_content update_topic web_fetch write_todos

  askquestion awaitshell codebase_search createplan file_search read_lints readfile readlints semanticsearch
  switchmode todo_write`;

/** Another server's tool is known only by the words of its name. The first row with one of them gives the rule. */
const VERBS: [RuleName, string][] = [
  ["publish", "push publish deploy merge"],
  ["send", "send assignment reply create update delete remove upload submit write add set"],
  ["read", "get list read search find query view show describe lookup resolve fetch snapshot screenshot"],
];

/** With one of these, a reading verb is likely a noun, as in `drop_view` and `execute_query`. */
const ACTS = "apply clear close drop edit exec execute import mark modify move rename replace reset restore run save";

export function ruleOfTool(name: string): RuleName {
  if (/^(mcp[_:]+)?holdpoint[_.:/]/i.test(name)) return "holdpoint";
  // Codex puts the name of a tool's group straight before the tool's own.
  if (namesIn(OWN_TOOLS).includes(name.toLowerCase().replace(/^collaboration\.?/, ""))) return "own_tool";
  const words = (name.split("__").at(-1) ?? "")
    .split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/)
    .map((word) => word.toLowerCase());
  const holds = (verbs: string): boolean => namesIn(verbs).some((verb) => words.includes(verb));
  const rule = VERBS.find(([, verbs]) => holds(verbs))?.[0] ?? "unlisted";
  return rule === "read" && holds(ACTS) && words[0] !== "get" && words[0] !== "list" ? "unlisted" : rule;
}

/** The files and folders that a call's JSON input names. */
export function pathsIn(input: string): string[] {
  const fields = input.matchAll(/"(?:file_path|absolute_path|dir_path|path)": ?"([^"]+)"/g);
  return [...fields].map(([, path = ""]) => path.replaceAll("\\\\", "\\"));
}
