import { expect, test, vi } from "vitest";
import { Feeds } from "./feeds";

const makeSnapshot = (workspace, seq = 0) =>
  ({ workspace, seq, state: { info: { name: workspace, root: "/" } } }) as never;
const listing = (workspace, online = true) => ({ workspace, machine: "desk", local: false, online, lastHeard: null });

function serving(...ids) {
  const feeds = new Feeds((_workspace, feed) => ({ feed, open: vi.fn(), call: vi.fn() }));
  const list = (...workspaces) => feeds.list({ workspaces, redis: "connected" });
  list(...ids.map((id) => listing(id)));
  for (const id of ids) feeds.replace(makeSnapshot(id));
  const stores = () => feeds.serving.getState().served.map(({ client }) => client.feed);
  return { feeds, list, stores, links: () => stores().map((feed) => feed.getState().link) };
}

test("a change wakes only its own workspace's readers, and a gap is reported", () => {
  const { feeds, stores } = serving("a", "b");
  const woken = [];
  for (const feed of stores()) feed.subscribe(({ snapshot }) => woken.push(snapshot.workspace));
  feeds.serving.subscribe(() => woken.push("all"));
  expect(feeds.apply({ workspace: "b", seq: 1, changes: [] })).toBe(true);
  expect(feeds.apply({ workspace: "a", seq: 2, changes: [] })).toBe(false);
  expect(woken).toEqual(["b"]);
});

test("an offline workspace keeps its state, and one that is no longer listed is dropped", () => {
  const { list, stores, links } = serving("a", "b");
  list(listing("a"), listing("b", false));
  expect(links()).toEqual(["live", "lost"]);
  list(listing("b"));
  expect(stores().map((feed) => feed.getState())).toEqual([{ link: "live", snapshot: makeSnapshot("b") }]);
});

test("after a lost connection, a workspace is live only once its snapshot has come", () => {
  const { feeds, list, links } = serving("a", "b");
  feeds.lose();
  feeds.list({ workspaces: [], redis: null });
  list(listing("a"), listing("b"));
  expect(links()).toEqual(["lost", "lost"]);
  feeds.replace(makeSnapshot("b"));
  expect(links()).toEqual(["lost", "live"]);
});
