"""Builds a scene in Brian2."""

from typing import Any

import brian2 as b2
import numpy as np

Json = dict[str, Any]


def prefer_speed() -> None:
    """The settings under which Brian2 is fastest."""
    b2.prefs.core.default_float_dtype = np.float32
    # The newer refractory test converts to 64-bit integers, which only AVX-512 can vectorise.
    b2.prefs.legacy.refractory_timing = True
    b2.BrianLogger.log_level_error()


def spread(value: float | Json, unit: str) -> str:
    """A scene's number or distribution, as a Brian2 expression."""
    if isinstance(value, dict):
        low, high = value["uniform"]
        return f"({low} + rand() * {high - low}) * {unit}"
    return f"{value} * {unit}"


def build(scene: Json) -> tuple[b2.Network, b2.SpikeMonitor]:
    """One group holds all populations, as in Brian2's own examples: that is its fastest form."""
    populations = scene["populations"]
    model = populations[0]["model"]
    if any(population["model"] != model for population in populations):
        raise ValueError("the populations must share one model")

    b2.defaultclock.dt = scene["dt"] * b2.ms
    b2.seed(scene["seed"])
    taus = sorted({projection["synapse"]["tau"] for projection in scene["projections"]})
    # Currents are kept in mV of steady-state drive, as in the CUBA example.
    drive = " + ".join(f"g{index}" for index in range(len(taus)))
    equations = [
        f"dv/dt = ({drive} - (v - {model['v_rest']} * mV)) / ({model['tau_m']} * ms)"
        " : volt (unless refractory)",
        *(f"dg{index}/dt = -g{index} / ({tau} * ms) : volt" for index, tau in enumerate(taus)),
    ]
    group = b2.NeuronGroup(
        sum(population["size"] for population in populations),
        "\n".join(equations),
        threshold=f"v > {model['v_thresh']} * mV",
        reset=f"v = {model['v_reset']} * mV",
        refractory=model["tau_refrac"] * b2.ms,
        method="exact",
    )
    parts, first = {}, 0
    for population in populations:
        part = parts[population["name"]] = group[first : first + population["size"]]
        part.v = spread(population.get("v_init", model["v_rest"]), "mV")
        first += population["size"]

    # One source's projections to all populations become one object.
    pathways = []
    for name, part in parts.items():
        outgoing = [one for one in scene["projections"] if one["from"] == name]
        projection = outgoing[0]
        if [{**one, "to": None} for one in outgoing] != [{**projection, "to": None}] * len(parts):
            raise ValueError(f"{name} must project alike to every population")
        jump = projection["weight"] * model["tau_m"] / model["cm"]
        variable = f"g{taus.index(projection['synapse']['tau'])}"
        # Brian2 delivers a spike in the step that fired it, which is a delay of one step here.
        delay = (projection["delay"] - scene["dt"]) * b2.ms
        synapses = b2.Synapses(part, group, on_pre=f"{variable} += {jump} * mV", delay=delay)
        synapses.connect(p=projection["connect"]["p"])
        pathways.append(synapses)

    monitor = b2.SpikeMonitor(group)
    return b2.Network(group, *pathways, monitor), monitor
