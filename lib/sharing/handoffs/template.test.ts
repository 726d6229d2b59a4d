import jsyaml from "js-yaml";
import { expect, test } from "vitest";
import { handoffText } from "./template";

test.each(["2026-08-05-pm-to-qa-退款.md", "fix #12.md", "note: refunds.md", "[draft] a.md"])(
  "a reply to %s names it in YAML that reads back",
  (answers) => {
    const text = handoffText({ from: "QA", to: "PM", topic: "Refunds", answers, message: "Done" }, "a.md", new Date(0));
    expect(jsyaml.safeLoad(text.split("---\n")[1]).in_reply_to).toBe(answers);
  },
);
