/** Apart from the schema, so that the hook can name the file without loading zod. */
export const SETTINGS_FILE = "holdpoint.yaml";
