// Stands in for the hash that the pages also use. Node's own is ten times as fast on the list of a repository's files.
import { hash } from "node:crypto";

export const sha256 = (text) => hash("sha256", text, "buffer");
