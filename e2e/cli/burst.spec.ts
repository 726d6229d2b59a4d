import fs from "node:fs";
import { io } from "socket.io-client";
import { follow } from "@/lib/api/messages";
import { expect, test } from "../support/fixtures";

const QUEUE_SIZE = "/proc/sys/fs/inotify/max_queued_events";

function task(number, title) {
  const name = `TASK-20260101-00${number}-ADMIN-to-DEV.md`;
  return { name, text: `---\nprotocol: fcop\nversion: 1\nsender: ADMIN\nrecipient: DEV\nsubject: ${title}\n---\n` };
}

test("changes that the kernel drops in a burst still reach the page", async ({ project }) => {
  const queued = fs.existsSync(QUEUE_SIZE) ? Number(fs.readFileSync(QUEUE_SIZE, "utf8")) : Infinity;
  test.skip(queued > 100_000, "This system has no inotify queue that is quick to fill.");
  const at = (stage, name) => project.path(`fcop/_lifecycle/${stage}/${name}`);
  const write = ({ name, text }) => fs.writeFileSync(at("inbox", name), text);
  for (const number of [1, 2, 3]) write(task(number, "Before"));
  const { url, pid } = await project.serve();
  const socket = io(url, { transports: ["websocket"] });
  let copy = await new Promise<any>((resolve) => socket.once("snapshot", resolve));
  socket.on("changes", (batch) => (copy = follow(copy, batch)));

  // A stopped server empties no queue. Two files take turns, since the kernel merges an event with its twin.
  process.kill(pid, "SIGSTOP");
  try {
    for (let event = 0; event <= queued; event++) fs.appendFileSync(project.path(`noise-${event % 2}`), "x");
    write(task(1, "Edited"));
    fs.renameSync(at("inbox", task(2, "").name), at("done", task(2, "").name));
    fs.rmSync(at("inbox", task(3, "").name));
    write(task(4, "Added"));
  } finally {
    process.kill(pid, "SIGCONT");
  }

  // Sooner than the sweep that comes every ten seconds.
  await expect
    .poll(() => copy.state.tasks.map(({ id, stage, title }) => `${id.at(-1)} ${stage} ${title}`).sort(), {
      timeout: 5000,
    })
    .toEqual(["1 inbox Edited", "2 done Before", "4 inbox Added"]);
  socket.close();
});
