// `cargo xtask bench [name]`

import { calls } from "./calls.ts";
import { filters, millionSpikes, synapse } from "./decoders.ts";
import { figures, memory } from "./figures.ts";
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
  calls,
  figures,
  memory,
  frames,
  sandbox,
  download,
});
