import type { Locator, Page } from "@playwright/test";
import { expect, test as base } from "@/e2e/support/fixtures";
import type { Sandbox } from "@/e2e/support/sandbox";
import type { RowState } from "@/lib/evidence/rows/row";
import type { Stage } from "@/lib/fcop/envelope";

const VIEW_KEYS = {
  Board: "b",
  "Needs you": "n",
  Team: "e",
  Judgments: "j",
  Issues: "i",
  Sharing: "s",
  Handoffs: "o",
  Trends: "t",
  Health: "h",
  Replay: "r",
};

export const VIEWS = Object.keys(VIEW_KEYS) as (keyof typeof VIEW_KEYS)[];

/** The main screen, by the names that a person or a script would use for its parts. */
export class Dashboard {
  constructor(readonly page: Page) {}

  async open(sandbox: Sandbox, args?: string[]): ReturnType<Sandbox["serve"]> {
    const server = await sandbox.serve(args);
    await this.page.goto(server.url);
    await expect(this.connection).toHaveText("Live");
    return server;
  }

  get connection(): Locator {
    return this.page.getByRole("status", { name: "Connection" });
  }

  get panel(): Locator {
    return this.page.getByRole("region", { name: "Task", exact: true });
  }

  get review(): Locator {
    return this.page.getByRole("region", { name: "Review", exact: true });
  }

  get title(): Locator {
    return this.panel.getByRole("heading").first();
  }

  get judgments(): Locator {
    return this.panel.locator("[data-judgment]");
  }

  get activity(): Locator {
    return this.page.getByRole("region", { name: "Activity" });
  }

  /** The run of checks that the page began. */
  get run(): Locator {
    return this.panel.getByRole("region", { name: "Check run" });
  }

  get related(): Locator {
    return this.panel.getByRole("list", { name: "Related tasks" });
  }

  get navigation(): Locator {
    return this.page.getByRole("navigation", { name: "Views" });
  }

  /** By its keys, which work whether or not the view has a link. */
  async goTo(view: keyof typeof VIEW_KEYS): Promise<void> {
    await this.page.getByRole("main").focus();
    await this.page.keyboard.type(`g${VIEW_KEYS[view]}`);
    await expect(this.navigation.locator("[aria-current]")).toContainText(view);
  }

  tab(name: string): Locator {
    return this.panel.getByRole("tab", { name });
  }

  checkRun(check: string, by: "author" | "verifier"): Locator {
    return this.panel.locator(`[data-check="${check}"] [data-run=${by}]`);
  }

  total(source: "claimed" | "author" | "verifier"): Locator {
    return this.panel.locator(`[data-total=${source}]`);
  }

  column(stage: Stage): Locator {
    return this.page.locator(`[data-stage="${stage}"]`);
  }

  cards(stage: Stage): Locator {
    return this.column(stage).locator("[data-task]");
  }

  card(id: string, stage: Stage): Locator {
    return this.column(stage).locator(`[data-task="${id}"]`);
  }

  seat(name: string): Locator {
    return this.page.locator(`[data-seat="${name}"]`);
  }

  agent(id: string): Locator {
    return this.page.locator(`[data-agent="${id}"]`);
  }

  /** The conflicts, requests and offers that wait for ADMIN. */
  get needsYou(): Locator {
    return this.page.getByRole("list", { name: "Needs you" }).getByRole("listitem");
  }

  standing(aspect: "claim" | "stage" | "acceptance"): Locator {
    return this.panel.locator(`[data-standing="${aspect}"]`);
  }

  fact(name: string): Locator {
    return this.panel.locator(`[data-fact="${name}"]`);
  }

  event(text: string): Locator {
    return this.activity.locator("[data-event]", { hasText: text });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async expectFacts(states: Record<string, RowState>): Promise<void> {
    for (const [name, state] of Object.entries(states)) {
      await expect(this.fact(name), `the ${name} row`).toHaveAttribute("data-state", state);
    }
  }

  async more(item: string): Promise<void> {
    await this.button("More").click();
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  /** Fills the open judgment form and sends it. */
  async submit(reason = ""): Promise<void> {
    await this.panel.getByLabel("Reason").fill(reason);
    await this.panel.locator("[type=submit]").click();
  }
}

/** Any uncaught error in the page fails the test. */
export const test = base.extend<{ dashboard: Dashboard }>({
  dashboard: async ({ page }, provide) => {
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    await provide(new Dashboard(page));
    expect(errors).toEqual([]);
  },
});

export { expect };
