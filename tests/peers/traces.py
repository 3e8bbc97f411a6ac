"""Runs each scene in `crates/snn-core/tests/traces` in its peer, and stores the result in it."""

import json
from pathlib import Path
from typing import Any

import brian2 as b2
import brian2_model
import nest_model
import numpy as np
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


def run_brian2(trace: Json) -> Json:
    """The same, in double precision, with the final weights of plastic projections."""
    b2.prefs.codegen.target = "numpy"
    scene = trace["scene"]
    built = brian2_model.build(scene, trace["method"])
    every = trace["every"] * b2.ms
    probes = {name: b2.StateMonitor(built.parts[name], "v", 0, dt=every) for name in trace["watch"]}
    built.network.add(probes.values())
    built.network.run(trace["duration"] * b2.ms, namespace={})
    for probe in probes.values():
        probe.record_single_timestep()
    spikes = [
        [round(float(time / b2.ms) + scene["dt"], 3), first + int(neuron)]
        for first, monitor in built.monitors
        for time, neuron in zip(monitor.t, monitor.i, strict=True)
    ]
    plastic = {name: one for name, one in built.synapses.items() if "weight" in one.variables}
    return {
        "version": b2.__version__,
        "spikes": sorted(spikes),
        "voltages": {name: np.round(probe.v[0][1:], 5).tolist() for name, probe in probes.items()},
        "weights": {name: np.round(one.weight[:], 9).tolist() for name, one in plastic.items()},
    }


def main() -> None:
    """Rewrites each `NAME.result.json` from its `NAME.json`."""
    for path in sorted(TRACES.glob("*.json")):
        if not path.stem.endswith(".result"):
            trace = json.loads(path.read_text())
            result = {"nest": run_nest, "brian2": run_brian2}[trace["peer"]](trace)
            path.with_suffix(".result.json").write_text(json.dumps(result) + "\n")
            print(f"{path.stem}: {len(result['spikes'])} spikes")


if __name__ == "__main__":
    main()
