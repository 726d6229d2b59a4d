import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./dashboard";

const TOKEN = ["ghp", "a1B2c3".repeat(6)].join("_");

test("ADMIN sends, follows, answers and closes a thread, and sees why one is withheld", async ({
  project,
  dashboard,
  page,
}) => {
  await dashboard.open(project);
  await dashboard.goTo("Handoffs");
  await dashboard.button("New handoff").click();
  const form = page.getByRole("dialog");
  await form.getByRole("combobox", { name: "To", exact: true }).fill("DEV");
  await form.getByLabel("Topic").fill("Refund flow");
  await form.getByLabel("Purpose").fill(`Use ${TOKEN}`);
  await form.getByRole("button", { name: "Send" }).click();
  await expect(form.getByRole("alert")).toContainText("in the message at line 1, column 5");
  await form.getByLabel("Purpose").fill("Refunds round the wrong way");
  await form.getByRole("button", { name: "Send" }).click();

  const letters = page.getByRole("article");
  await expect(letters).toContainText(["Unread by DEV"]);
  await project.json(["handoff", "reply", "Refund flow", "-m", "Fixed <b>twice</b>"], { as: "dev" });
  await expect(letters).toContainText(["round the wrong way", "Fixed <b>twice</b>"]);
  await page.getByLabel("Your reply").fill("Thanks");
  await page.keyboard.press("Control+Enter");
  await expect(letters.nth(2)).toContainText(/ADMIN to DEV.*Thanks/s);
  await dashboard.button("Close thread").click();
  await expect(page.getByRole("list", { name: "Closed" })).toContainText("Refund flow");

  project.write("collab/handoffs/2026-08-05-qa-to-dev-keys.md", `Staging\n\nUse ${TOKEN}\n`);
  await page.getByRole("link", { name: /keys.*Withheld/ }).click();
  await expect(letters).toContainText(["line 3, column 5 (secret: github)"]);
  expect(await page.content()).not.toContain(TOKEN);
  expect((await new AxeBuilder({ page }).include("section[aria-label=Handoffs]").analyze()).violations).toEqual([]);
});
