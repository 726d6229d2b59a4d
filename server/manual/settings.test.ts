import Ajv from "ajv";
import yaml from "yaml";
import { format, resolveConfig } from "prettier";
import { expect, test } from "vitest";
import * as z from "zod";
import { settingsSchema } from "@/lib/settings/settings";
import { settingsText } from "@/server/store/settings-file";
import { PAGES } from "./pages";

const PAGE = "docs/settings.md";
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

/** A list item for each key. One that has no description of its own, as in `duties.NAME`, takes its parent's. */
function formatKeys(field, at = "", inherited = "") {
  const { properties, additionalProperties, items, description = inherited } = field;
  if (properties)
    return Object.entries(properties).flatMap(([key, each]) => formatKeys(each, at ? `${at}.${key}` : key));
  if (additionalProperties) return formatKeys(additionalProperties, `${at}.NAME`, description);
  if (items?.properties) return formatKeys(items, `${at}[]`);
  expect(description, `${at} needs a .describe()`).not.toBe("");
  const defaults = [field.default ?? []].flat().map((value) => `\`${value}\``);
  return [`- \`${at}\`${defaults.length > 0 ? ` (${defaults.join(", ")})` : ""}: ${description}\n`];
}

test(`${PAGE} lists the schema's keys; \`-u\` rewrites it`, async () => {
  const list = /(?<=^## Keys\n\n.*\n\n)(- .*\n)+/m;
  expect(PAGES.get(PAGE)).toMatch(list);
  // Only the output's schema has the defaults of the keys that have short forms.
  const keys = formatKeys(z.toJSONSchema(settingsSchema, { io: "output", unrepresentable: "any" }));
  const page = PAGES.get(PAGE).replace(list, () => keys.join(""));
  await expect(await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE })).toMatchFileSnapshot(
    `../../${PAGE}`,
  );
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
