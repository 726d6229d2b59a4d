import colors from "picocolors";
import type { Colour } from "@/lib/base/colours";
import type { Classified } from "@/lib/commands/policy";
import { SETTINGS_FILE } from "@/lib/settings/settings";
import { paragraphs, table, wrapped } from "./layout";
import type { Renderers } from "./renderer";

const LOOKS: Record<Colour, { paint: (text: string) => string; meaning: string }> = {
  green: { paint: colors.green, meaning: "goes ahead, and is logged" },
  yellow: { paint: colors.yellow, meaning: "goes ahead, and is flagged" },
  red: { paint: colors.red, meaning: "needs ADMIN's approval under `guard: enforce`" },
  unknown: { paint: colors.magenta, meaning: "stops like red" },
};

export const policyRenderers: Renderers<"classify"> = { classify: { text: renderClassified } };

function renderClassified(classified: Classified): string {
  const { colour, rule, why, reads, writes, discards, addresses, duties, onceAccepted } = classified;
  const { paint, meaning } = LOOKS[colour];
  const facts = Object.entries({
    Rule: [rule],
    Why: [why],
    Reads: reads,
    Writes: writes.map(({ path, how }) => `${path} (${how})`),
    Discards: discards,
    Addresses: addresses,
    Duties: duties,
  }).flatMap(([name, values]) => (values.length > 0 ? [[colors.dim(name), values.join(", ")]] : []));
  return paragraphs(
    `${paint(colour)}: ${meaning}`,
    table(facts, undefined, { overflow: "wrap" }),
    onceAccepted &&
      wrapped(
        `The edits to ${SETTINGS_FILE} would make it ${onceAccepted.colour} (${onceAccepted.rule}). ` +
          "ADMIN puts them in force with `holdpoint config accept`.",
      ),
  );
}
