// Plays any seat. A task's title says how it behaves, and each turn is noted in $TURNS.
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";

const { HOLDPOINT_SEAT: seat, HOLDPOINT_TASK: task, HOLDPOINT_JOB: job, TURNS } = process.env;
const prompt = process.argv[2] ?? fs.readFileSync(0, "utf8");
const title = /^# TASK-\S+: (.*)$/m.exec(prompt)[1];
const holdpoint = (...args) => execFileSync("holdpoint", args, { stdio: "inherit" });
const note = (more) =>
  fs.appendFileSync(TURNS, `${JSON.stringify({ seat, job, title, prompt, cwd: process.cwd(), ...more })}\n`);

if (title === "Hang") {
  const stubborn = 'process.on("SIGTERM", () => {}); setInterval(() => {}, 1000)';
  note({ pids: [process.pid, spawn(process.execPath, ["-e", stubborn], { detached: true }).pid] });
} else if (title === "Hang once" && !prompt.includes("Your last turn")) {
  note({ pids: [process.pid] });
  setInterval(() => {}, 1000);
} else {
  note();
  console.log(`password=${"hunter2".repeat(3)}`);
  if (job === "judge") holdpoint("accept", task);
  else if (title === "Crash once" && !prompt.includes("crashed")) process.kill(process.pid, "SIGKILL");
  else if (title === "Ask" && job === "work") holdpoint("report", task, "--status", "blocked", "-m", "Which port?");
  else if (title === "Push" && !prompt.includes("ADMIN approved")) holdpoint("ask", "-m", "To ship", "--", "git push");
  else if (title.startsWith("Write ")) {
    const [, file] = title.split(" ");
    fs.writeFileSync(
      file,
      fs
        .readdirSync(".")
        .filter((name) => name.endsWith(".txt"))
        .join(),
    );
    execFileSync("git", ["add", file]);
    execFileSync("git", ["commit", "-qm", title]);
    holdpoint("report", task, "-m", "Done", "--commit", "HEAD");
  } else if (title !== "Idle") holdpoint("report", task, "-m", "Done");
}
