// The installed Firefox, through geckodriver. Playwright drives only a build of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";

export interface Firefox {
  /** Sends a WebDriver command. */
  send<T>(path: string, body?: object): Promise<T>;
  quit(): Promise<void>;
}

export async function openFirefox(): Promise<Firefox> {
  const driver = spawn("geckodriver", ["--port", "0", "--websocket-port", "0"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [line] = await once(driver.stdout, "data");
  driver.stdout.resume();
  let address = `http://${String(line).match(/127\.0\.0\.1:\d+/)?.[0]}/session`;
  const send = async <T>(path: string, body?: object): Promise<T> => {
    const response = await fetch(
      address + path,
      body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    if (!response.ok) throw new Error(value.message);
    return value;
  };
  const alwaysMatch = { "moz:firefoxOptions": { args: ["-headless"] }, timeouts: { script: 60_000 } };
  address += `/${(await send<{ sessionId: string }>("", { capabilities: { alwaysMatch } })).sessionId}`;
  const quit = async (): Promise<void> => {
    await fetch(address, { method: "DELETE" });
    driver.kill();
  };
  return { send, quit };
}
