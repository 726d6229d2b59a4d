export const COLOURS = ["green", "yellow", "red"] as const;

/** What cannot be classified is `unknown`, and stops like red. */
export type Colour = (typeof COLOURS)[number] | "unknown";

export const EVERY_COLOUR = ["green", "yellow", "red", "unknown"] as const satisfies Colour[];
