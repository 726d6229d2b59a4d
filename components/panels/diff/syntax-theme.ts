import { registerCustomTheme } from "@pierre/diffs";

export const SYNTAX_THEME = "holdpoint";

/** Each of the page's colours, and the tokens that take it. The page's palette reads well in light and in dark. */
const TOKENS = {
  muted: "comment",
  "code-magenta": "keyword preproc",
  "code-cyan": "string text.literal link_uri",
  "code-blue": "function constructor tag title attribute selector property.json_key",
  "code-yellow": "type enum number boolean constant variant",
};

const syntax = Object.fromEntries(
  Object.entries(TOKENS).flatMap(([color, tokens]) => tokens.split(" ").map((token) => [token, { color }])),
);

registerCustomTheme(
  SYNTAX_THEME,
  () =>
    Promise.resolve({
      name: SYNTAX_THEME,
      appearance: "light",
      cssVariables: { prefix: "--color-" },
      style: { text: "ink", background: "surface", created: "code-green", deleted: "code-red", syntax },
    }),
  "zed",
);

/** For the diff's shadow tree, which the page's styles do not reach. */
export const DIFF_STYLES = `
  :host {
    color-scheme: inherit !important;
    --diffs-font-family: var(--font-mono);
    --diffs-header-font-family: var(--font-sans);
    --diffs-font-size: 12px;
    --diffs-line-height: 20px;
    --diffs-fg-number-override: var(--color-muted);
    --diffs-bg-separator-override: var(--color-canvas);
    font-variant-ligatures: none;
  }
  [data-diff-span], [data-diff-span] * {
    color: var(--color-ink) !important;
  }
`;
