import type { Renderers } from "./renderer";

export const waitRenderers: Renderers<"wait"> = {
  wait: {
    text: ({ errands }) => errands.map(({ text }) => text).join("\n\n") || "Nothing for you yet. You may wait again.",
    failed: ({ errands }) => errands.length === 0,
  },
};
