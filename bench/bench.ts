// `cargo xtask bench [name]`

import { filters, millionSpikes, synapse } from "./decoders.ts";
import { download, frames, sandbox } from "./frames.ts";
import { runTasks } from "./lab.ts";
import { bindsnet, learnerSpeeds } from "./learners.ts";
import { networkTasks } from "./networks.ts";
import { sequences } from "./sequences.ts";

await runTasks({
  ...networkTasks,
  learners: learnerSpeeds,
  bindsnet,
  sequences,
  synapse,
  filters,
  "million-spikes": millionSpikes,
  frames,
  sandbox,
  download,
});
