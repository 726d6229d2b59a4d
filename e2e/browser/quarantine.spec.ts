import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./dashboard";

test("drafts arrive live, and are previewed, filed and rejected", async ({ project, dashboard, page }) => {
  await dashboard.open(project);
  await page.goto(new URL("?view=sharing&pane=quarantine", page.url()).href);
  const tray = page.getByRole("region", { name: "Quarantine" });
  await expect(tray).toContainText("No drafts are waiting");

  const label = "source_tool: codex\ndate: 2026-08-05\ntopic: Retry limits\nintended_destination: README.md";
  project.write("_inbox/2026-08-05-codex-retries.md", `---\n${label}\n---\nThree <b>tries</b>.\n`);
  project.write("_inbox/bare.md", "A note\n");
  project.write("_inbox/found.md", "About bluebird\n");
  const draft = (name) => tray.getByRole("listitem", { name });
  const press = (name, button) => draft(name).getByRole("button", { name: button, exact: true }).click();
  await expect(draft("bare")).toContainText("It has no front matter");
  await expect(draft("found")).toContainText("It has no front matter");
  await project.sh("echo 'denylist: [bluebird]' >> holdpoint.yaml && holdpoint config accept");
  await expect(draft("found")).toContainText("line 1, column 7");
  await expect(draft("found").getByRole("button")).toHaveText(["Reject"]);
  await expect(tray).not.toContainText("bluebird");

  await press("retries", "Preview");
  await expect(draft("retries")).toContainText("Three <b>tries</b>.");
  await press("retries", "File");
  await page.keyboard.press("Enter");
  await expect(tray.getByRole("alert")).toContainText("README.md exists already");
  expect((await new AxeBuilder({ page }).include("[aria-label=Sharing]").analyze()).violations).toEqual([]);
  await tray.getByLabel("Destination").fill("docs/retries.md");
  await page.keyboard.press("Enter");
  await expect(tray.getByRole("status")).toContainText("as docs/retries.md");
  expect(project.read("docs/retries.md")).toContain("Three");

  await press("found", "Reject");
  await tray.getByLabel("Reason").fill("It names a client");
  await dashboard.button("Reject draft").click();
  await expect(tray.getByRole("status")).toContainText("It is kept as .holdpoint/set-aside/");
  await expect(tray.getByRole("listitem")).toHaveCount(1);
});
