import fs from "node:fs";
import path from "node:path";
import { isSecretName, secretsIn } from "@/lib/activity/secrets";

const ENV_FILE = /^\.env(?:rc|\..+)?$|\.env$/;
const SAMPLE_FILE = /example|sample|template|dist/i;
const MAX_BYTES = 256 * 1024;
const ASSIGNMENT = /^\s*(?:export\s+)?([\w.-]+)\s*=[ \t]*(?:"([^"]*)"|'([^']*)'|(.*?)(?:[ \t]+#.*)?$)/gm;
/** Masking a short value, or a stock password, would garble ordinary text. */
const ORDINARY = /^(?:.{0,5}|postgres|password|secret|changeme|example|development|localhost|testing|\$.*)$/i;
const RANDOM = /^(?=.*\d)(?=.*[a-z])(?=.*[A-Z])[\w+=-][\w+/=-]{15,}$|^[\da-f]{32}$/;

/** The secret values in the `.env` files of some folders, longest first. */
export function envSecrets(folders: readonly string[]): string[] {
  const values = [...new Set(folders)].flatMap(envTexts).flatMap((text) =>
    [...text.matchAll(ASSIGNMENT)].flatMap(([, name = "", ...spellings]) => {
      const value = spellings.join("").trim();
      const isSecret =
        isSecretName(name) || /(?:^|_)(?:SECRET|PASSWORD|PASS)(?:_\d+)?$/.test(name) || RANDOM.test(value);
      return isSecret ? [value] : secretsIn(value);
    }),
  );
  return values.filter((value) => !ORDINARY.test(value)).sort((a, b) => b.length - a.length);
}

function envTexts(folder: string): string[] {
  const names = orNone(() => fs.readdirSync(folder)).filter(
    (name) => name.includes(".env") && ENV_FILE.test(name) && !SAMPLE_FILE.test(name),
  );
  return names.flatMap((name) =>
    orNone(() => {
      const file = path.join(folder, name);
      // `.env` may be a Python environment, or a password manager's pipe.
      const stats = fs.statSync(file);
      return stats.isFile() && stats.size <= MAX_BYTES ? [fs.readFileSync(file, "utf8")] : [];
    }),
  );
}

/** A file that cannot be read must not cost the record that was about to be stored. */
function orNone(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}
