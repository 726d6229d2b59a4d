import { findTool } from "./tools";

const SHELL = /^\S*\b(sh|bash|zsh|dash|fish|nu|pwsh|env)(?![^ ])/;

export function isShell(commandLine: string): boolean {
  return SHELL.test(commandLine);
}

/** Whether a process is the tool itself. An editor or a script may send a tool's events too. */
export function runsTool(commandLine: string, toolId: string | null): boolean {
  const tool = findTool(toolId);
  // A program, or Node and its script.
  const words = commandLine.split(" ").filter((word) => !word.startsWith("-"));
  const name = tool && new RegExp(String.raw`\b${tool.program ?? tool.id}\b`);
  return name !== undefined && words.slice(0, 2).some((word) => name.test(word));
}

/** A shell that takes its commands from a keyboard, and not from `-c` or a script. */
export function isInteractiveShell(commandLine: string): boolean {
  const [, ...args] = commandLine.trim().split(" ");
  return isShell(commandLine) && args.every((arg) => /^(-[il]+|--login)$/.test(arg));
}
