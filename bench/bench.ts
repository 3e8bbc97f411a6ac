// `cargo xtask bench [name]`

import { synapse } from "./decoders.ts";
import { download, frames } from "./frames.ts";
import { runTasks } from "./lab.ts";
import { networkTasks } from "./networks.ts";

await runTasks({ ...networkTasks, synapse, frames, download });
