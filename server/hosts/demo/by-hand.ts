import { ADMIN } from "@/lib/base/actor";
import { Project } from "@/server/store/project";
import type { Scene } from "./scene";

/** Drops a task's file into the workspace, spelled as its format wants, with no command and no ledger entry. */
export async function writeByHand(scene: Scene, to: string, title: string): Promise<string> {
  const project = new Project(scene.root);
  await project.read();
  const { name, step } = project.writer.task(
    { to, title, body: "Written by hand.", priority: "P2", parent: null, contract: null, after: [] },
    { seat: ADMIN, role: ADMIN, at: new Date() },
  );
  scene.write({ [step.path]: step.text });
  return name;
}
