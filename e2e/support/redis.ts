import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";
import type { Sandbox } from "./sandbox";

export const HAS_REDIS = spawnSync("redis-server", ["--version"]).status === 0;
export const PASSWORD = "only-for-this-test";

/** The access rules that docs/machines.md recommends. */
const RULES = `on >${PASSWORD} ~holdpoint:* &holdpoint:* +publish +subscribe +xread +ping +info +select`;

/** A Redis on a free loopback port, not yet started. It keeps nothing from one start to the next. */
export async function redisIn(sandbox: Sandbox) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  sandbox.write("redis.conf", `bind 127.0.0.1\nport ${port}\nsave ""\nuser default off\nuser holdpoint ${RULES}\n`);

  async function start() {
    const { child, stop } = sandbox.start("redis-server", ["redis.conf"]);
    for await (const line of createInterface(child.stdout)) if (line.includes("Ready to accept")) return { stop };
    throw new Error("redis-server did not start");
  }

  return { url: `redis://holdpoint:${PASSWORD}@127.0.0.1:${port}`, start };
}
