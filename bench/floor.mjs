// The least that any live page must do, driven like the two products.
import fs from "node:fs";
import path from "node:path";
import { tasksOf } from "./content.mjs";
import { startServer } from "./processes.mjs";

export const floor = {
  name: "bare floor",
  titles: "h1",
  write(folder, count) {
    const tasks = tasksOf(count).map((task) => ({ ...task, path: `${task.number}.txt` }));
    for (const task of tasks) fs.writeFileSync(path.join(folder, task.path), task.title);
    return { folder, tasks };
  },
  serve: ({ folder }) => startServer([process.execPath, path.join(import.meta.dirname, "floor-server.mjs")], folder),
};
