import Anser from "anser";
import clsx from "clsx";

export interface StyledText {
  text: string;
  className: string;
}

/** Black and white are left out: either would vanish in one of the themes. */
const COLOURS: Readonly<Record<string, string>> = {
  red: "text-code-red",
  green: "text-code-green",
  yellow: "text-code-yellow",
  blue: "text-code-blue",
  magenta: "text-code-magenta",
  cyan: "text-code-cyan",
};

const DECORATIONS: Partial<Record<Anser.DecorationName, string>> = {
  bold: "font-bold",
  dim: "opacity-70",
  italic: "italic",
  underline: "underline",
  strikethrough: "line-through",
};

function colourClass(name: string | null): string | undefined {
  return name === "ansi-bright-black" ? "text-muted" : COLOURS[name?.replace(/^ansi-(bright-)?/, "") ?? ""];
}

/** A progress bar redraws its line after a carriage return. Only the last drawing is kept. */
function settled(output: string): string {
  return output
    .split("\n")
    .map((line) => line.split("\r").findLast((drawing) => drawing !== "") ?? "")
    .join("\n");
}

/** Terminal output as styled text. A background colours the text instead, so that contrast is always the theme's. */
export function parseAnsi(output: string): StyledText[] {
  return Anser.ansiToJson(settled(output), { use_classes: true, remove_empty: true }).map(
    ({ content, fg, bg, decorations }) => ({
      text: content,
      className: clsx(
        colourClass(bg) ?? colourClass(fg),
        decorations.map((decoration) => DECORATIONS[decoration]),
      ),
    }),
  );
}
