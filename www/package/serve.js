#!/usr/bin/env node
// `npx snn-playground` serves the built site.

import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import sirv from "sirv";

const USAGE = "usage: snn-playground [--port 4173] [--host 127.0.0.1]";

/** @param {Error} error */
function fail(error) {
  console.error(`${error.message}\n${USAGE}`);
  process.exit(1);
}

try {
  const { port, host, help } = parseArgs({
    options: {
      port: { type: "string", default: "4173" },
      host: { type: "string", default: "127.0.0.1" },
      help: { type: "boolean" },
    },
  }).values;
  const files = sirv(fileURLToPath(new URL("../dist", import.meta.url)), { etag: true, maxAge: 0 });
  const server = createServer((request, response) => {
    // A page's links are relative, so its address must end with a slash.
    const [, name, query = ""] = request.url?.match(/\/([\w-]+)(\?.*)?$/) ?? [];
    if (name) response.writeHead(301, { location: `${name}/${query}` }).end();
    else files(request, response);
  });
  const announce = () =>
    console.log(
      `SNN Playground is at http://${host}:${/** @type {{ port: number }} */ (server.address()).port}/`,
    );
  if (help) console.log(USAGE);
  else server.on("error", fail).listen(Number(port), host, announce);
} catch (error) {
  fail(/** @type {Error} */ (error));
}
