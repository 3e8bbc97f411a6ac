// A plain static host on a port of its own, which a test can change or take off the network.

import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

export async function host(folder: string): Promise<{ address: string; stop: () => void }> {
  const server = createServer(sirv(folder, { dev: true }));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = (): void => server.close().closeAllConnections();
  return { address: `http://localhost:${(server.address() as AddressInfo).port}/`, stop };
}
