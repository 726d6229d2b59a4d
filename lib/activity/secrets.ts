// Every hook runs these, so a pattern is compiled only for a text that holds its hint.

export const MASK = "[masked]";

/** Keeps the time linear on a long line without spaces. */
const MAX_REREAD = 200;

interface Rule {
  /** Plain lower-case words, between bars. Even a small expression costs a hook more than all of these. */
  hint: string;
  /** Its first group is the label that stays. The rest of the match is the secret. */
  pattern: () => RegExp;
  isSecret?: (value: string, label: string) => boolean;
}

const SECRET_NAME =
  /(?:pass(?:word|wd|phrase)|secret|token|credentials?|(?:api|access|secret|private|account|signing|encryption|master|license)[_-]?key|secret_key_base|key-data|[_.-](?:pass|pwd)|_auth)$/i;
const SECRET_VARIABLE = /^[A-Z][A-Z\d_]*_(?:KEY|PW|SALT|PAT)$/;
const HARMLESS_NAME = /(?:public|primary|foreign|sort|cache|partition|storage)_key$/i;
/** A variable, a template or a word that stands where a secret would. */
const PLACEHOLDER =
  /^(?:\$[A-Z_]+$|\$\{|\{\{|<.*>$|\[masked|\*+$|…|\.{3}|(?:true|false|null|none|undefined|string|number|boolean|str|required)$)/i;
const CODE = /^[({[!=/`]|^[\w$.?-]+[([<]|^[A-Za-z_$]+(?:\??\.[A-Za-z_$]+)+[,;)]*$|^[A-Za-z_$]+[,;)]+$/;

/** An option's value: quoted, or up to the next space. */
const VALUE = String.raw`(?:"[^"\n]+"|'[^'\n]+'|[^\s"'\x60;&|-][^\s\x60;&|]*)`;

function option(hint: string, label: string): Rule {
  return { hint, pattern: () => new RegExp(`(${label})${VALUE}`, "g") };
}

const RULES: Rule[] = [
  {
    hint: "private key",
    pattern: () =>
      /()-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY(?: BLOCK)?-----|$)/g,
  },
  {
    hint: "sk-|k_live_|k_test_|whsec_|ghp_|gho_|ghu_|ghs_|ghr_|github_pat_|glpat-|glrt-|gldt-|xox|xapp-|npm_|hf_|aiza|gocspx-|ya29.|pypi-|dckr_|_v1_|shpat_|shpca_|shppa_|shpss_|lin_api_|hvs.|hvb.|gsk_|age-secret|akia|asia|sg.",
    pattern: () =>
      /(\b|\\n)(?:(?:sk-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-|xox[a-z]-|xapp-|npm_|hf_|AIza|GOCSPX-|ya29\.|pypi-|dckr_pat_|do[opr]_v1_|shp(?:at|ca|pa|ss)_|lin_api_|hv[sb]\.|gsk_|AGE-SECRET-KEY-)[\w-]{20,}|(?:AKIA|ASIA)[A-Z0-9]{16}\b|SG\.[\w-]{16,}\.[\w-]{16,})/g,
    isSecret: (value) => /[\dA-Z]/.test(value) || !/[_-].*[_-].*[_-]/.test(value),
  },
  { hint: "eyj", pattern: () => /()\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,}\.[\w-]{8,}/g },
  {
    hint: "hooks.slack|/webhooks/",
    pattern: () =>
      /(hooks\.slack\.com\/(?:services|workflows|triggers)\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{16,}/g,
  },
  {
    hint: "bearer|authorization",
    pattern: () =>
      /(\b(?:Bearer|Authorization["']?: ?["']?(?:Basic|token|ApiKey)) |\bAuthorization: (?=\S{16}))[\w.~+/=-]{8,}/gi,
    isSecret: (value, label) =>
      !/^[a-z]+\.[a-z_.]+$/.test(value) && (/^auth/i.test(label) || !/^[a-z]{1,15}\.?$/.test(value)),
  },
  { hint: "cookie", pattern: () => /(\bCookie["']?: ?["']?|--cookie[ =]["']?)[\w.-]+=[^\n"']+/gi },
  { hint: "://", pattern: () => /(:\/\/[^\s:/@]{0,100}:)[^\s/]{1,200}(?=@)/g },
  { hint: "://", pattern: () => /(https?:\/\/)[\w.~%-]{8,200}(?=@)/g },
  option("mysql|mariadb", String.raw`\b(?:mysql|mariadb)[\w-]* (?:[^\n|;&]{0,200}? )?-p`),
  option(
    "sshpass| login |mongo",
    String.raw`\b(?:sshpass|(?:docker|podman|registry|az|oc) login|mongo(?:sh|dump|restore)?) (?:(?!ssh )[^\n|;&]{0,200}? )??-p ?`,
  ),
  option("redis-cli", String.raw`\bredis-cli (?:[^\n|;&]{0,200}? )?-a `),
  {
    hint: "curl",
    pattern: () => /(\bcurl\s(?:[^|;]{0,500}?\s)?(?:-[a-zA-Z]*u ?|--(?:proxy-)?user[ =])["']?[^\s:"']*:)[^\s"']+/g,
  },
  option(
    "password |passphrase |secret |token |-key ",
    String.raw`--(?:[a-z]+-){0,3}(?:password|passphrase|token|api-key|access-key|secret) `,
  ),
  option("password", String.raw`\b(?:machine|login)\s+\S+\s+password\s+(?<=(?:machine|default)[\s\S]{0,300})`),
  option("aws_secret|_authtoken", String.raw`\bset \S*(?:aws_secret_access_key|_authToken) `),
  { hint: "identified by|password '", pattern: () => /(\b(?:IDENTIFIED BY|WITH (?:ENCRYPTED )?PASSWORD) )'[^'\n]+'/gi },
  {
    hint: "passw|passphrase|_pass|.pass|-pass|pwd|_pw|secret|token|key|credential|_auth|_salt|_pat",
    pattern: () =>
      /((?<![\w.-])(?=[\w.-]{0,80}?(?:pass|pw|secret|token|key|cred|_auth|_salt|_pat))[\w.-]{1,100}(?:\\?["'])?[ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20})(?:\\"[^"\n]+\\"|"[^"\n]+"|'[^'\n]+'|[^\s"'`&;]{4,})/gi,
    isSecret: isSecretSetting,
  },
];

export function isSecretName(name: string): boolean {
  return (SECRET_NAME.test(name) || SECRET_VARIABLE.test(name)) && !HARMLESS_NAME.test(name);
}

/** Tells `password: hunter2` from `password: input.password`, and from `Unexpected token: name`. */
function isSecretSetting(value: string, label: string): boolean {
  const name = /^[\w.-]+/.exec(label)?.[0] ?? "";
  if (!isSecretName(name)) return false;
  if (/^\\?["']/.test(value) || /\S=$/.test(label)) return true;
  if (CODE.test(value)) return false;
  return /[^A-Za-z]/.test(value) || value.length >= 20 || !/^token$/i.test(name);
}

/** By their form alone. What is stored goes through `masked` in server/store/secrets.ts, which knows more. */
export function maskSecrets(text: string, onSecret?: (secret: string) => void): string {
  let rest = text;
  const lower = text.toLowerCase();
  for (const rule of RULES)
    if (rule.hint.split("|").some((word) => lower.includes(word))) rest = applyRule(rule, rest, onSecret);
  return rest;
}

function applyRule({ pattern: compile, isSecret }: Rule, text: string, onSecret?: (secret: string) => void): string {
  let [kept, end] = ["", 0];
  const pattern = compile();
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [whole, label = ""] = match;
    const value = whole.slice(label.length);
    if (PLACEHOLDER.test(value.replace(/^\\?["']|\\?["']$/g, "")) || isSecret?.(value, label) === false) {
      // A harmless setting may hold another, as in `keys="password=…"`.
      const again = /^\\?["']/.test(value) ? value.length : Math.min(value.length, MAX_REREAD);
      if (label) pattern.lastIndex -= again;
      continue;
    }
    onSecret?.(value);
    kept += text.slice(end, match.index) + label + MASK;
    end = pattern.lastIndex;
  }
  return kept + text.slice(end);
}

export function secretsIn(text: string): string[] {
  const found: string[] = [];
  maskSecrets(text, (secret) => found.push(secret));
  return found;
}
