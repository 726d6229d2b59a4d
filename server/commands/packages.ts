import { MANIFEST, manifestText, portableName } from "@/lib/history/packages/layout";
import type { Handlers } from "./define";

export const packageHandlers: Handlers<"package"> = {
  async package(scope, context) {
    const [{ gather }, { packageContents }, { hashEntries, sha256, zipped }] = await Promise.all([
      import("@/server/packages/gather"),
      import("@/server/packages/contents"),
      import("@/server/packages/archive"),
    ]);
    const gathered = await gather(scope, context);
    const files = packageContents(gathered, context.project.root);
    const manifest = manifestText(hashEntries(files));
    const subject = scope.task
      ? context.taskFacts(scope.task).task.id
      : gathered.recording.to.slice(0, 16).replace(":", "");
    const folder = portableName(`holdpoint-${subject}`);
    const archive = zipped(folder, new Map(files).set(MANIFEST, Buffer.from(manifest)));
    return { name: `${folder}.zip`, base64: archive.toString("base64"), digest: sha256(manifest), files: files.size };
  },
};
