import Ajv from "ajv";
import yaml from "yaml";
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import * as z from "zod";
import { settingsSchema } from "@/lib/settings/settings";
import { settingsText } from "@/server/store/settings-file";
import { PAGES } from "./pages";

const SCHEMA_FILE = "holdpoint.schema.json";
const SHORT_FORMS = { string: "claude", number: 1, boolean: true, null: null };

/** Zod describes only what `preprocess` makes of a value, so the short forms that it takes are found by trying them. */
function allowShortForms({ zodSchema, jsonSchema }) {
  if (!(zodSchema.def.in instanceof z.ZodTransform)) return;
  const taken = Object.keys(SHORT_FORMS).filter((type) => zodSchema.safeParse(SHORT_FORMS[type]).success);
  jsonSchema.type = [...new Set([jsonSchema.type, ...taken].flat())];
}

const schema = z.toJSONSchema(settingsSchema, { io: "input", target: "draft-7", override: allowShortForms });
// A key whose value is commented out is as good as absent.
for (const key of Object.values(schema.properties)) {
  key.type = [...new Set([key.type, "null"].flat())];
  key.enum &&= [...key.enum, null];
}

function keysOf({ properties, additionalProperties, items }, at = "") {
  if (properties) return Object.entries(properties).flatMap(([key, each]) => keysOf(each, at ? `${at}.${key}` : key));
  if (additionalProperties) return keysOf(additionalProperties, `${at}.NAME`);
  return items?.properties ? keysOf(items, `${at}[]`) : [at];
}

test("docs/settings.md lists every key once, and no other", () => {
  const listed = PAGES.get("docs/settings.md").match(/(?<=^\| `)[a-z][^`]*/gm);
  expect(listed.sort()).toEqual(keysOf(schema).sort());
});

test("holdpoint.schema.json is the settings' schema; `-u` rewrites it", async () => {
  const text = await format(JSON.stringify(schema), { ...(await resolveConfig(SCHEMA_FILE)), parser: "json" });
  await expect(text).toMatchFileSnapshot(`../../${SCHEMA_FILE}`);
});

test("both schemas take the manual's examples and what init writes, and neither a mistyped key", () => {
  const validate = new Ajv({ allowUnionTypes: true, strictTypes: false }).compile(schema);
  const verdicts = (text) => [settingsSchema.safeParse(yaml.parse(text)).success, validate(yaml.parse(text))];
  const examples = [...PAGES.values()]
    .flatMap((page) => page.match(/(?<=^```yaml\n).*?(?=^```)/gms) ?? [])
    .filter((text) => Object.keys(yaml.parse(text) ?? {}).some((key) => key in schema.properties));
  const written = [{}, { tests: "npm test" }].map((checks) => settingsText({ checks, setup: undefined }));

  expect(examples.length).toBeGreaterThan(4);
  for (const text of [...examples, ...written]) expect.soft(verdicts(text), text).toEqual([true, true]);
  for (const text of ["check: {}", "team: { limits: { turn: 3 } }", "guard: on", "checks: { tests: { cwd: web } }"])
    expect.soft(verdicts(text), text).toEqual([false, false]);
});
