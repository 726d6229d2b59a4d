import next from "next";
import { serve } from "./hosts/web/serve";

/** `npm run dev`: the real server, with Next's development pages in place of the built ones. */
async function develop(folders: string[]): Promise<void> {
  const app = next({ dev: true, hostname: "127.0.0.1" });
  await app.prepare();
  const handle = app.getRequestHandler();
  const { url } = await serve({
    folders,
    pages: (request, response) => {
      // React's development build evaluates code.
      response.removeHeader("Content-Security-Policy");
      void handle(request, response);
    },
  });
  console.log(`Holdpoint, reloading on change: ${url}`);
}

void develop(process.argv.length > 2 ? process.argv.slice(2) : ["."]);
