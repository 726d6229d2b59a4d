import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";
import type { Sandbox } from "./sandbox";

export const HAS_REDIS = spawnSync("redis-server", ["--version"]).status === 0;
export const PASSWORD = "only-for-this-test";

/** The access rules that docs/machines.md recommends. */
const RULES = `on >${PASSWORD} ~holdpoint:* &holdpoint:* +publish +subscribe +xread +ping +info +select`;

const SELF_SIGNING =
  "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
const TLS_FILES = "tls-cert-file cert.pem\ntls-key-file key.pem\ntls-auth-clients no";

/** A Redis on a free loopback port, not yet started. It keeps nothing from one start to the next. */
export async function redisIn(sandbox: Sandbox, { tls = false } = {}) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  if (tls) await sandbox.sh(SELF_SIGNING);
  const ports = tls ? `port 0\ntls-port ${port}\n${TLS_FILES}` : `port ${port}`;
  sandbox.write("redis.conf", `bind 127.0.0.1\n${ports}\nsave ""\nuser default off\nuser holdpoint ${RULES}\n`);

  async function start() {
    const { child, stop } = sandbox.start("redis-server", ["redis.conf"]);
    for await (const line of createInterface(child.stdout)) if (line.includes("Ready to accept")) return { stop };
    throw new Error("redis-server did not start");
  }

  return { url: `${tls ? "rediss" : "redis"}://holdpoint:${PASSWORD}@127.0.0.1:${port}`, start };
}
