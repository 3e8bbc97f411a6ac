"""Runs each scene in `crates/snn-core/tests/traces` in its peer, and stores the result in it."""

import json
from pathlib import Path
from typing import Any

import nest_model
from nest_model import nest

Json = dict[str, Any]
TRACES = Path(__file__).parents[2] / "crates/snn-core/tests/traces"


def run_nest(trace: Json) -> Json:
    """Every spike, and the first voltage of each watched population at each sample."""
    nodes, recorder = nest_model.build(trace["scene"])
    voltages: dict[str, list[float]] = {name: [] for name in trace["watch"]}
    for _ in range(round(trace["duration"] / trace["every"])):
        nest.Simulate(trace["every"])
        for name, samples in voltages.items():
            samples.append(round(nodes[name][0].V_m, 6))
    events = recorder.events
    spikes = zip(events["times"], events["senders"], strict=True)
    return {
        "version": nest.__version__,
        "spikes": sorted([round(float(time), 3), int(sender) - 1] for time, sender in spikes),
        "voltages": voltages,
    }


def main() -> None:
    """Rewrites each `NAME.result.json` from its `NAME.json`."""
    for path in sorted(TRACES.glob("*.json")):
        if not path.stem.endswith(".result"):
            result = run_nest(json.loads(path.read_text()))
            path.with_suffix(".result.json").write_text(json.dumps(result) + "\n")
            print(f"{path.stem}: {len(result['spikes'])} spikes")


if __name__ == "__main__":
    main()
