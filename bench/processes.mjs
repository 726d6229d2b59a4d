import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import readline from "node:readline";
import { ENV } from "./repository.mjs";

const START_LIMIT_MS = 600_000;
const running = new Set();
process.on("exit", () => running.forEach((child) => child.kill("SIGKILL")));

/** Starts a server, and resolves once it prints its address. */
export async function startServer([program, ...args], cwd) {
  const startedAt = Date.now();
  const child = spawn(program, args, { cwd, env: ENV, stdio: ["ignore", "pipe", "inherit"] });
  running.add(child);
  const ended = once(child, "exit").finally(() => running.delete(child));
  const stop = async () => {
    child.kill("SIGKILL");
    await ended;
  };
  const limit = setTimeout(() => child.kill("SIGKILL"), START_LIMIT_MS);
  const url = await Promise.race([addressIn(child.stdout), ended.then(() => null)]).finally(() => clearTimeout(limit));
  if (!url) throw new Error(`${[program, ...args].join(" ")} gave no address.`);
  return { url, pid: child.pid, startedAt, readyMs: Date.now() - startedAt, memory: () => memoryOf(child.pid), stop };
}

function addressIn(input) {
  return new Promise((resolve) => {
    readline.createInterface({ input }).on("line", (line) => {
      const [url] = /http:\/\/[^\s"]+/.exec(line) ?? [];
      if (url) resolve(url);
    });
  });
}

/** Resident memory in MiB, now and at its highest. Only Linux tells the peak. */
export function memoryOf(pid) {
  if (process.platform !== "linux") {
    return { rss: Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1024, peak: NaN };
  }
  const status = fs.readFileSync(`/proc/${pid}/status`, "utf8");
  const field = (name) => Number(new RegExp(`${name}:\\s*(\\d+)`).exec(status)[1]) / 1024;
  return { rss: field("VmRSS"), peak: field("VmHWM") };
}

/** Times a command whose output goes to a file beside the workspace. */
export function timeCommand([program, ...args], cwd, env = {}) {
  const file = `${cwd}.out`;
  const descriptor = fs.openSync(file, "w");
  const started = performance.now();
  const { error } = spawnSync(program, args, {
    cwd,
    env: { ...ENV, ...env },
    stdio: ["ignore", descriptor, "inherit"],
  });
  const ms = performance.now() - started;
  fs.closeSync(descriptor);
  if (error) throw error;
  return { ms, output: fs.readFileSync(file, "utf8") };
}

/** The time on the clock, and the CPU time of a command and all that it waited for. It must succeed. */
export function timeWithCpu(words, cwd, env = {}, input = "") {
  const started = performance.now();
  const options = { cwd, env: { ...ENV, ...env }, input, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 };
  const output = execFileSync("bash", ["--norc", "-c", '"$@" && times', "bash", ...words], options);
  const ms = performance.now() - started;
  const times = [...output.slice(-100).matchAll(/(\d+)m([\d.]+)s/g)];
  const [user, system] = times.slice(-2).map(([, m, s]) => m * 60 + Number(s));
  return { ms, cpuMs: (user + system) * 1000, output };
}
