import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const PROGRAM = path.resolve(__dirname, "../../dist/holdpoint.cjs");
export const SHARED_DATA = path.resolve(__dirname, "../../../shared/data");

export const temporaryFolder = () => fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "holdpoint-test-")));
