import * as z from "zod";
import type { Access } from "@/lib/seats/access";

export interface CommandSpec<Input extends z.ZodObject = z.ZodObject> {
  summary: string;
  /** A whole command line, for `--help`. */
  example: string;
  access: Access;
  writes: boolean;
  /** It runs long, so it takes the lock itself, and only to record what it found. */
  long?: boolean;
  /** Its result is not for reading, so the command line has no command of this name. */
  unlisted?: boolean;
  /** It reads files of the caller's choosing, anywhere on the machine, so no page may call it. */
  terminalOnly?: boolean;
  input: Input;
  /** Typed in an agent's shell, this ADMIN command becomes a request. */
  requestable?: boolean;
  /** Flags that turn a command which only reads into a write by ADMIN. */
  adminFlags?: readonly (keyof z.input<Input> & string)[];
  /** Input fields that the command line takes by position. The rest are flags. */
  positional?: readonly (keyof z.input<Input> & string)[];
}

export interface Command<Input extends z.ZodObject, Result> extends CommandSpec<Input> {
  /** Carries the result's type. Never set. */
  readonly result?: Result;
}

export function returning<Result>(): <Input extends z.ZodObject>(spec: CommandSpec<Input>) => Command<Input, Result> {
  return (spec) => spec;
}

const MAX_TEXT = 200_000;

export const taskField = z.string().trim().min(1).max(1000).describe("a task's number, id, file name or path");
export const textField = z.string().max(MAX_TEXT);
export const titleField = z
  .string()
  .trim()
  .min(1)
  .max(300)
  .regex(/^[^\r\n]*$/, "must be one line");
export const seatField = z.string().trim().toUpperCase().min(1).max(64);
export const agentField = z.string().trim().min(1).max(128);
export const timeField = z.string().trim().min(1).max(64);
