import { type Fields, text, time, withLowerCaseKeys } from "@/lib/base/fields";
import type { ScanMatch } from "@/lib/sharing/scan/finding";

export const QUARANTINE_FOLDER = "_inbox";

const KEYS = ["source_tool", "date", "topic", "intended_destination"];

/** What a draft says of itself. Nobody has vouched for it. */
interface Label {
  sourceTool: string | null;
  date: string | null;
  topic: string | null;
  intendedDestination: string | null;
  /** What is wrong with its front matter. It can be filed all the same. */
  faults: string[];
}

export const NO_LABEL: Label = { sourceTool: null, date: null, topic: null, intendedDestination: null, faults: [] };

export interface Draft extends Label {
  /** From the project root. */
  path: string;
  /** Of its content, or null if that cannot be read. */
  digest: string | null;
  /** Where there are any, none of its text is given out, and so it has no label. */
  findings: ScanMatch[];
  /** Why it can only be rejected. */
  obstacle: string | null;
}

export function parseLabel(written: Fields, fault: string | null): Label {
  if (fault) return { ...NO_LABEL, faults: [fault] };
  if (Object.keys(written).length === 0) return { ...NO_LABEL, faults: ["It has no front matter"] };
  const fields = withLowerCaseKeys(written);
  const date = text(fields, "date");
  const missing = KEYS.filter((key) => text(fields, key) === null).map((key) => `\`${key}\``);
  const several = KEYS.filter((key) => [fields[key]].flat().length > 1);
  const single = (key: string): string | null => (several.includes(key) ? null : text(fields, key));
  return {
    sourceTool: single("source_tool"),
    date,
    topic: single("topic"),
    intendedDestination: single("intended_destination"),
    faults: [
      ...(missing.length > 0 ? [`Its front matter gives no ${missing.join(", ")}`] : []),
      ...several.map((key) => `Its \`${key}\` is a list, not one value`),
      ...(date && !time(fields, "date") ? ["Its `date` is not written as YYYY-MM-DD"] : []),
    ],
  };
}
