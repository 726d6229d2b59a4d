import type { FileContents, FileDiffLoadedFiles } from "@pierre/diffs";
import type { Client } from "@/components/store/client";
import type { FileDiff } from "@/lib/evidence/change/diff";

/** Both versions of a file, whole, for the context between its hunks. */
export async function loadSides(client: Client, task: string, file?: FileDiff): Promise<FileDiffLoadedFiles> {
  if (!file?.before || !file.after) throw new Error("Only a file with two versions has more context.");
  const read = async (hash: string): Promise<FileContents> => {
    const reply = await client.call("task blob", { task, hash });
    if (!reply.ok) throw new Error(reply.error.message);
    const bytes = Uint8Array.from(atob(reply.result.base64), (character) => character.charCodeAt(0));
    return { name: file.path, contents: new TextDecoder().decode(bytes), cacheKey: `${file.path} ${hash}` };
  };
  const [oldFile, newFile] = await Promise.all([read(file.before.hash), read(file.after.hash)]);
  return { oldFile, newFile };
}
