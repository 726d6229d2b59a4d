const MAX_LETTERS = 40;

export interface HandoffDraft {
  from: string;
  to: string;
  topic: string;
  /** The name of the file that it answers. */
  answers?: string;
  message: string;
  action?: string;
  acceptance?: string;
  reportBack?: string;
}

/** Letters and digits of any script, and nothing that means something in a path. */
export function slugify(text: string): string {
  const words =
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return Array.from(words.join("-")).slice(0, MAX_LETTERS).join("").replace(/-$/, "");
}

export function localDay(at: Date): string {
  return at.toLocaleDateString("sv-SE");
}

export function freeName({ from, to, topic }: HandoffDraft, at: Date, isTaken: (name: string) => boolean): string {
  const stem = `${localDay(at)}-${slugify(from)}-to-${slugify(to)}-${slugify(topic) || "handoff"}`;
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? `${stem}.md` : `${stem}-${copy}.md`;
    if (!isTaken(name)) return name;
  }
}

/** A first handoff has every section, so that what was left unsaid shows. A reply has only those it was given. */
export function handoffText(draft: HandoffDraft, name: string, at: Date): string {
  const { from, to, topic, answers, message, action, acceptance, reportBack } = draft;
  // A hand-written file's name may hold what YAML reads as a comment or a key.
  const answered = answers && (/^[\p{L}\p{N}][\p{L}\p{N}._-]*$/u.test(answers) ? answers : JSON.stringify(answers));
  const fields = { from, to, topic: JSON.stringify(topic), date: at.toISOString(), in_reply_to: answered };
  const orElse = (fallback: string): string | undefined => (answers ? undefined : fallback);
  const sections = {
    [answers ? "Reply" : "Purpose"]: message,
    "What the peer should do": action || orElse("Not stated."),
    Acceptance: acceptance || orElse("Not stated."),
    "How to report back": reportBack || orElse(`\`holdpoint handoff reply ${name} -m TEXT\``),
  };
  const head = Object.entries(fields).flatMap(([key, value]) => (value ? `${key}: ${value}\n` : []));
  const body = Object.entries(sections).flatMap(([title, text]) => (text ? `\n## ${title}\n\n${text}\n` : []));
  return `---\n${head.join("")}---\n${body.join("")}`.replace(/\r\n?/g, "\n");
}
