// A watcher, a socket and one DOM node: shows the text of the file that changed last in the current folder.
import { watch } from "chokidar";
import fs from "node:fs";
import http from "node:http";
import { Server } from "socket.io";

const PAGE = `<!doctype html><h1></h1><script src="/socket.io/socket.io.js"></script><script>
  io({ transports: ["websocket"] }).on("text", (text) => (document.querySelector("h1").textContent = text));
</script>`;

const server = http.createServer((_request, response) => response.setHeader("content-type", "text/html").end(PAGE));
const sockets = new Server(server);
const show = (file) => sockets.emit("text", fs.readFileSync(file, "utf8"));

sockets.on("connection", () => show("1.txt"));
watch(".", { ignoreInitial: true, atomic: false })
  .on("change", show)
  .on("ready", () => server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`)));
