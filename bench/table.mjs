// The results, as a Markdown table that is printed a row at a time.
import os from "node:os";

const COLUMNS = { "#": 2, Measure: 46, Holdpoint: 11, Against: 32, Ratio: 14, Target: 14, Result: 6, Load: 4 };

export function printHeading() {
  printLine(Object.keys(COLUMNS));
  printLine(Object.values(COLUMNS).map((width) => "-".repeat(width)));
}

/** Returns whether the row missed its target. */
export function printRow(number, row) {
  const { name, unit = "", ours, against, theirs } = row;
  const { ratio, target = "", met } = judge(row);
  const figure = (value) => `${rounded(value)} ${unit}`.trim();
  const other = theirs === undefined ? "" : `${against}: ${figure(theirs)}`;
  const result = met === undefined ? "" : met ? "met" : "missed";
  printLine([number, name, figure(ours), other, ratio, target, result, load()]);
  return met === false;
}

export function printFailure(number, title) {
  printLine([number, title, "", "", "", "", "failed", load()]);
}

/** A figure that is not a number meets no target. */
function judge({ ours, theirs, unit = "", timesFaster, atMost, under, exactly }) {
  if (timesFaster !== undefined) {
    const times = theirs / ours;
    return { ratio: `${rounded(times)}× faster`, target: `≥ ${timesFaster}× faster`, met: times >= timesFaster };
  }
  const ratio = theirs ? `${(ours / theirs).toLocaleString("en", { maximumSignificantDigits: 3 })}×` : "";
  if (atMost !== undefined) return { ratio, target: `≤ ${atMost}×`, met: ours / theirs <= atMost };
  if (under !== undefined) return { ratio, target: `< ${under} ${unit}`, met: ours < under };
  if (exactly !== undefined) return { ratio, target: `${exactly} ${unit}`, met: ours === exactly };
  return { ratio };
}

export function machine() {
  const memory = Math.round(os.totalmem() / 2 ** 30);
  const processor = `${os.availableParallelism()} cores (${os.cpus()[0]?.model})`;
  return `${os.type()} ${os.arch()}, ${processor}, ${memory} GiB, Node ${process.version}, load ${load()}`;
}

function load() {
  return os.loadavg()[0].toFixed(1);
}

function rounded(value) {
  return value.toLocaleString("en", { maximumFractionDigits: value >= 100 ? 0 : value >= 10 ? 1 : 2 });
}

function printLine(cells) {
  const widths = Object.values(COLUMNS);
  console.log(`| ${cells.map((cell, index) => String(cell).padEnd(widths[index])).join(" | ")} |`);
}
