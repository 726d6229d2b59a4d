import { createHash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { parse, serialize } from "cookie";
import { hostAliases, schemeFor } from "./addresses";

const COOKIE_SECONDS = 30 * 24 * 60 * 60;

/**
 * Decides who gets in. Browsers send a cookie to every port of a host, so ours opens only the pages, which hold no data.
 * The socket needs the token, which a page keeps in its own origin's storage.
 */
export class Gate {
  readonly #token: string;
  readonly #hostname: string;
  /** Cookies ignore the port, so each project's has a name of its own. */
  readonly #cookie: string;
  readonly #pass: string;

  constructor(token: string, hostname: string) {
    this.#hostname = hostname;
    this.#token = token;
    this.#cookie = `holdpoint-${sha256(token).toString("hex").slice(0, 8)}`;
    this.#pass = sha256(`pages ${token}`).toString("base64url");
  }

  admits(request: IncomingMessage): boolean {
    return this.#isOurs(request) && this.#isToken(parseQuery(request).get("token"));
  }

  /** Answers the request unless it may go on to the pages. The token in an address is traded for a cookie. */
  intercepts(request: IncomingMessage, response: ServerResponse): boolean {
    const query = parseQuery(request);
    if (!this.#isOurs(request)) {
      refuse(response, 403, "Holdpoint answers only to its own address and its own pages.");
    } else if (this.#isToken(query.get("token"))) {
      query.delete("token");
      const cookie = serialize(this.#cookie, this.#pass, {
        secure: schemeFor(this.#hostname) === "https",
        httpOnly: true,
        sameSite: "strict",
        path: "/",
        maxAge: COOKIE_SECONDS,
      });
      response
        .writeHead(303, {
          "Set-Cookie": cookie,
          Location: `/${query.size > 0 ? `?${query}` : ""}#token=${this.#token}`,
        })
        .end();
    } else if (!this.#hasCookie(request)) {
      refuse(response, 401, "Open the address that `holdpoint` printed in your terminal. It signs this browser in.");
    }
    return response.writableEnded;
  }

  /** Host is checked against our own names, since a site can point its name at our address and match itself. */
  #isOurs({ headers: { host, origin }, socket }: IncomingMessage): boolean {
    const scheme = schemeFor(this.#hostname);
    const port = socket.localPort === (scheme === "http" ? 80 : 443) ? "" : `:${socket.localPort}`;
    const isOurHost = hostAliases(this.#hostname).some((name) => host === name + port);
    return isOurHost && (origin === undefined || origin === `${scheme}://${host}`);
  }

  #hasCookie({ headers }: IncomingMessage): boolean {
    return timingSafeEqual(sha256(parse(headers.cookie ?? "")[this.#cookie] ?? ""), sha256(this.#pass));
  }

  #isToken(given: string | null | undefined): boolean {
    return timingSafeEqual(sha256(given ?? ""), sha256(this.#token));
  }
}

function parseQuery({ url = "" }: IncomingMessage): URLSearchParams {
  return new URLSearchParams(/\?.*/.exec(url)?.[0]);
}

function refuse(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${text}\n`);
}

function sha256(text: string): Buffer {
  return createHash("sha256").update(text).digest();
}
