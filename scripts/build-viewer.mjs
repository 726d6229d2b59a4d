// Builds dist/viewer.html: the Replay view as one file, with an empty place for a recording.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import tailwind from "@tailwindcss/postcss";
import { build, transform } from "esbuild";
import postcss from "postcss";
import nextConfig from "../next.config.js";
import { root } from "./steps.mjs";

const FONTS = { "Inter Variable": "inter", "JetBrains Mono Variable": "jetbrains-mono" };

export async function buildViewer() {
  const [script, styles] = await Promise.all([bundledScript(), bundledStyles()]);
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "style-src 'unsafe-inline'",
    "font-src data:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const page = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="${dataUrl("image/svg+xml", "public/icon.svg")}">
<style>${styles}</style>
</head>
<body>
<div id="viewer"><noscript>This replay needs JavaScript. It needs no network.</noscript></div>
<script id="recording" type="application/json"></script>
<script>${script}</script>
</body>
</html>
`;
  fs.mkdirSync(path.join(root, "dist"), { recursive: true });
  fs.writeFileSync(path.join(root, "dist/viewer.html"), page);
}

async function bundledScript() {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ["components/shell/viewer-main.tsx"],
    bundle: true,
    minify: true,
    write: false,
    alias: nextConfig.turbopack.resolveAlias,
  });
  // esbuild escapes `</script`, but a comment's start also changes where HTML ends a script.
  return outputFiles[0].text.replaceAll("<!--", "\\x3C!--");
}

/** Other scripts than Latin fall to the system's fonts. */
async function bundledStyles() {
  const from = path.join(root, "app/globals.css");
  const { css } = await postcss([tailwind({ base: root })]).process(fs.readFileSync(from, "utf8"), { from });
  const faces = Object.entries(FONTS).map(([family, name]) => {
    const file = `node_modules/@fontsource-variable/${name}/files/${name}-latin-wght-normal.woff2`;
    return `@font-face { font-family: "${family}"; font-weight: 100 900; src: url(${dataUrl("font/woff2", file)}); }`;
  });
  const { code } = await transform([css, ...faces].join("\n"), { loader: "css", minify: true });
  return code;
}

function dataUrl(type, file) {
  return `data:${type};base64,${fs.readFileSync(path.join(root, file), "base64")}`;
}
