"""Times a peer on the scene that comes on standard input: `timing.py PEER MS REPEATS [METHOD]`.

Prints, as its last line, JSON with the peer's version, each run's seconds (without building the
network) and the number of spikes in a run.
"""

import json
import sys
import tempfile
import time
from typing import Any

Json = dict[str, Any]


def time_brian2(scene: Json, ms: float, repeats: int, method: str) -> Json:
    """C++ standalone mode, in single precision, on one thread."""
    import brian2 as b2
    import brian2_model

    with tempfile.TemporaryDirectory() as folder:
        b2.set_device("cpp_standalone", build_on_run=False)
        brian2_model.prefer_speed()
        built = brian2_model.build(scene, method)
        built.network.run(ms * b2.ms, namespace={})
        b2.device.build(directory=folder, run=False)
        seconds = []
        for _ in range(repeats):
            b2.device.run(with_output=False)
            seconds.append(b2.device._last_run_time)
        spikes = sum(
            int(monitor.num_spikes)
            for _, monitor in built.monitors
            if "v" in monitor.source.variables
        )
        return {"version": f"{b2.__version__}, {method}", "seconds": seconds, "spikes": spikes}


def time_nest(scene: Json, ms: float, repeats: int) -> Json:
    """One thread."""
    import nest_model
    from nest_model import nest

    seconds = []
    for _ in range(repeats):
        _, recorder = nest_model.build(scene)
        with nest.RunManager():
            start = time.perf_counter()
            nest.Run(ms)
            seconds.append(time.perf_counter() - start)
    return {"version": nest.__version__, "seconds": seconds, "spikes": int(recorder.n_events)}


if __name__ == "__main__":
    peer = {"brian2": time_brian2, "nest": time_nest}[sys.argv[1]]
    print(
        json.dumps(peer(json.load(sys.stdin), float(sys.argv[2]), int(sys.argv[3]), *sys.argv[4:]))
    )
