import yoctoSpinner from "yocto-spinner";
import { inert, printAside } from "@/server/system/terminal";

/** Quick commands show nothing. */
const PATIENCE_MS = 400;

/**
 * Shows a person that slow work goes on. Work that `cleansUp` after Ctrl-C keeps the signal for itself.
 * Where there is no terminal to redraw, `logsSteps` prints each step on a line.
 */
export async function withProgress<Result>(
  text: string,
  work: (onProgress: (text: string) => void) => Promise<Result>,
  { cleansUp = false, logsSteps = false } = {},
): Promise<Result> {
  if (!process.stderr.isTTY || process.env.TERM === "dumb" || "CI" in process.env)
    return work((step) => logsSteps && printAside(inert(step)));
  const spinner = yoctoSpinner({ text, stream: process.stderr, handleSignals: !cleansUp });
  const timer = setTimeout(() => spinner.start(), PATIENCE_MS);
  try {
    return await work((step) => {
      spinner.text = inert(step);
    });
  } finally {
    clearTimeout(timer);
    spinner.stop();
  }
}
