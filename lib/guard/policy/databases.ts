import type { Folders } from "@/lib/activity/action";
import { parseInterpreterCall } from "@/lib/shell/interpreters";
import { afterOptions, hasOption, namesIn, optionValues } from "@/lib/shell/options";
import { COMPUTED, resolved } from "@/lib/shell/paths";
import { type ShellStep, walk } from "@/lib/shell/steps";
import { programName } from "@/lib/shell/wrappers";
import { packageCommand } from "./package-scripts";
import type { Tally } from "./tally";

/** A script or target whose name says so: `db:reset`, `drop-database`. */
const NAMED = / ((db|database)[:_-](reset|drop|wipe|nuke|fresh)|(reset|drop|wipe|nuke)[:_-]?(db|database))\b/;

/** Programs, and the arguments with which they wipe a database. Each argument has a space before and after it. */
const WIPES: [programs: string, args: RegExp][] = [
  ["manage.py django-admin django", / (flush|reset_db|reset_schema|migrate .*zero) /],
  ["rails rake", / db:(drop|reset|purge|setup|truncate_all|migrate:reset|schema:load|structure:load|seed:replant)\b/],
  ["artisan sail", / (migrate:(fresh|refresh|reset)|db:wipe) /],
  ["console symfony", / (doctrine:(database|schema):drop|d:[ds]:d|doctrine:fixtures:load(?!.* --append)) /],
  ["prisma", / (migrate reset|db push .*--(force-reset|accept-data-loss)) /],
  ["drizzle-kit", / push(:\w+)? .*--force /],
  ["knex", / migrate:rollback .*--all /],
  ["sequelize sequelize-cli", / db:(drop|migrate:undo:all|seed:undo:all) /],
  ["typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm", / (schema:(drop|fresh)|migration:fresh) /],
  ["alembic flask", / downgrade base /],
  ["mix", / (ecto\.(drop|reset)|ecto\.rollback .*--all|ash\.reset),? /],
  ["supabase", / (db reset|stop .*--no-backup) /],
  ["dotnet dotnet-ef", / database (drop|update 0) /],
  ["diesel sqlx", / (database|db) (drop|reset) /],
  ["flyway mvn mvnw gradle gradlew liquibase", / (flyway:?clean|(liquibase:)?drop-?all) /i],
  ["flyway", / clean /],
  ["dbmate migrate goose mysqladmin", / (drop|reset) /],
  ["heroku wp", / (pg:reset|db (reset|drop|clean)) /],
  ["dropdb", / /],
  ["pg_restore", / (-c|--clean) /],
  ["mongorestore", / --drop /],
  ["redis-cli valkey-cli", / flush(all|db) /i],
  ["docker podman docker-compose", / (down (.* )?(-v|--volumes)|volume (rm|remove|prune)|system prune .*--volumes) /],
  ["make just task", NAMED],
];
const HARMLESS = / (--(help|dry-run|pretend|plan|sql)|RAILS_ENV=test) /;

const CLIENTS = "psql pgcli mysql mariadb sqlite3 duckdb sqlcmd clickhouse-client cqlsh mongo mongosh redis-cli";
/** These take statements after one of their subcommands. */
const CONSOLES = "prisma typeorm wrangler turso manage.py rails";
const WIPING_STATEMENT =
  /\bdrop\s+(database|schema|table|keyspace|owned)\b|\btruncate\s+["`\w]|\bdelete\s+from\s+[\w."`]+\s*(;|$)|\bflush(all|db)\b|\.drop(Database)?\(\s*\)|\.deleteMany\(\s*(\{\s*\})?\s*\)/im;
const QUERY =
  /^\s*(select|show|explain(?!\s+(analy[sz]e|\())|explain\s+(analy[sz]e|\([\w, ]*\))\s+select|describe|\\[dl]\S*)(\s|;|$)[^;]*;?\s*$/i;

const CONTAINER_OPTIONS = `-f --file -p --project-name --profile --context -e --env --env-file -u --user -w --workdir
  --index -v --volume --name --network --entrypoint -n --namespace -c --container`;

/** `line` is the whole line of the step, which holds whatever is piped to it. */
export function wipesDatabase(step: ShellStep, line: string, tally: Tally): boolean {
  if (stepsInContainer(step, tally.folders).some((inner) => wipesDatabase(inner, line, tally))) return true;
  const packaged = packageCommand(step);
  const script = parseInterpreterCall(step.program, step.words.slice(1))?.script;
  const [name = "", ...args] = packaged.length > 0 ? packaged : (script ?? step.words);
  const program = programName(name);
  const typed = ` ${args.join(" ")} `;
  if (HARMLESS.test(typed)) return false;
  if (packaged.length > 0 && NAMED.test(` ${name}`)) return true;
  if (WIPES.some(([programs, wipe]) => isAmong(program, programs) && wipe.test(typed))) return true;
  const takesStatements =
    isAmong(program, CLIENTS) || (isAmong(program, CONSOLES) && / (execute|query|shell|dbshell|db) /.test(typed));
  return takesStatements && statementsFor(step, line, tally).some((text) => WIPING_STATEMENT.test(text));
}

function isAmong(program: string, programs: string): boolean {
  return programs.includes(program) && namesIn(programs).includes(program);
}

/** The arguments, input and `.sql` files of a client, without their comments and quoted values. */
function statementsFor({ words, input = "", cwd }: ShellStep, line: string, { disk }: Tally): string[] {
  const given = [...words.slice(1), ...(input === COMPUTED ? line.split(/["']/) : [input])];
  const files = given.flatMap((text) => text.match(/(?<![^\s=<])[^\s=<]+\.sql\b/g) ?? []);
  return [...given, ...files.map((file) => disk.text(resolved(cwd, file)) ?? "")].map((text) =>
    text.replace(/^-[ce](?=\w)|'[^']*'|-- .*/g, ""),
  );
}

/** A database client that is given nothing but questions. */
export function onlyQueries({ program, words, input }: ShellStep): boolean {
  if (program === "redis-cli")
    return /^(ping|get|keys|info|ttl|dbsize|hgetall)$/i.test(afterOptions(words.slice(1), "-h -p -n -u")[0] ?? "");
  if (!isAmong(program, "psql mysql mariadb") || input || hasOption(words, /^(-f|--file)/)) return false;
  const statements = optionValues(words, "-c --command -e --execute");
  return statements.length > 0 && statements.every((statement) => QUERY.test(statement));
}

/** The commands that `docker exec`, `docker compose run` and their like run. */
export function stepsInContainer({ program, words, input }: ShellStep, folders: Folders): ShellStep[] {
  if (!isAmong(program, "docker podman docker-compose kubectl")) return [];
  let rest = afterOptions(words.slice(1), CONTAINER_OPTIONS);
  if (rest[0] === "compose" || rest[0] === "container") rest = afterOptions(rest.slice(1), CONTAINER_OPTIONS);
  if (rest[0] !== "exec" && rest[0] !== "run") return [];
  const command = afterOptions(afterOptions(rest.slice(1), CONTAINER_OPTIONS).slice(1), CONTAINER_OPTIONS);
  const line = command.map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`).join(" ");
  return walk(line, folders).steps.map((step) => ({ ...step, input: step.input ?? input }));
}
