// Lists the built site's files for its service worker.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** MNIST is kept on request, and every supported browser takes WOFF2 fonts. */
const LEFT_OUT = /^mnist\/|\.(woff|ttf)$|^service-worker\.js$/;

/** With its checksum, a file that changes during a deployment fails the download and is never mixed in. */
export function offlineFiles(folder: string): { url: string; revision: string; integrity: string }[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) =>
    path.replaceAll("\\", "/"),
  );
  return paths
    .filter((url) => statSync(join(folder, url)).isFile() && !LEFT_OUT.test(url))
    .sort()
    .map((url) => {
      const sum = createHash("sha256")
        .update(readFileSync(join(folder, url)))
        .digest("base64");
      return { url, revision: sum, integrity: `sha256-${sum}` };
    });
}
