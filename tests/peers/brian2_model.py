"""Builds a scene in Brian2.

Brian2 stamps a spike with the start of its step, and a scene with the end. Populations that are
alike share one group, and a source's equal projections to all of them share one object: that is
how Brian2's own examples are written, and its fastest form.
"""

import re
from dataclasses import dataclass, field
from typing import Any

import brian2 as b2
import numpy as np
from brian2_equations import NEURONS, injected, learning

Json = dict[str, Any]


def prefer_speed() -> None:
    """The settings under which Brian2 is fastest."""
    b2.prefs.core.default_float_dtype = np.float32
    # The newer refractory test converts to 64-bit integers, which only AVX-512 can vectorise.
    b2.prefs.legacy.refractory_timing = True
    b2.BrianLogger.log_level_error()


def spread(value: float | Json, least: float = -1e9) -> str:
    """A scene's number or distribution, as an expression."""
    if not isinstance(value, dict):
        return str(value)
    if "normal" in value:
        return f"clip({value['normal'][0]} + randn() * {value['normal'][1]}, {least}, 1e9)"
    low, high = value["uniform"]
    return f"{low} + rand() * {high - low}"


@dataclass
class Built:
    """A scene's objects."""

    network: b2.Network = field(default_factory=b2.Network)
    parts: dict[str, Any] = field(default_factory=dict)
    monitors: list[tuple[int, b2.SpikeMonitor]] = field(default_factory=list)
    synapses: dict[str, b2.Synapses] = field(default_factory=dict)
    kinds: list[Json] = field(default_factory=list)

    def variable(self, synapse: Json) -> str:
        """What a spike through this kind of synapse adds to."""
        return "v" if synapse["type"] == "delta" else f"s{self.kinds.index(synapse)}"


def neuron_group(built: Built, population: Json, size: int, links: list[Json], method: str) -> Any:
    """`links` are the projections and inputs that end in the group."""
    model, inputs = dict(population["model"]), population.get("inputs", [])
    neuron = NEURONS[model.pop("type")]
    equations, currents = [neuron.equations], [injected(drive) for drive in inputs]
    for index, drive in enumerate(inputs):
        if drive["type"] == "pulse":
            equations.append(f"pulse{index} = {currents[index]} : 1 (constant over dt)")
            currents[index] = f"pulse{index}"
    for kind in built.kinds:
        if any(link.get("synapse") == kind for link in links):
            name = built.variable(kind)
            equations.append(f"d{name}/dt = -{name} / ({kind['tau']} * ms) : 1")
            currents.append(f"{name} * ({kind['e_rev']} - v)" if "e_rev" in kind else name)
    total = f"({' + '.join(currents) or 0})"

    def filled(text: str) -> str:
        # As text, because Brian2 would take the name `cm` for centimetres.
        values = {"total": total, **{name: f"({float(value)})" for name, value in model.items()}}
        return re.sub(r"\w+", lambda word: values.get(word[0], word[0]), text)

    # The old test is "longer than", and the new one "at least".
    margin = b2.defaultclock.dt / (2 if b2.prefs.legacy.refractory_timing else 1)
    group = b2.NeuronGroup(
        size,
        filled("\n".join(equations)),
        threshold=filled(neuron.threshold),
        reset=neuron.reset and filled(neuron.reset),
        refractory=model["tau_refrac"] * b2.ms + margin,
        method=method,
    )
    group.v = filled(spread(population.get("v_init", neuron.rest)))
    for variable, value in neuron.start.items():
        setattr(group, variable, value)
    for drive in inputs:
        if drive["type"] == "initial_spike":
            setattr(group, built.variable(drive["synapse"]), spread(drive["weight"], least=0))
        elif drive["type"] == "poisson":
            # Many slow sources, so that the count in a step is close to Poisson's.
            target, rate = built.variable(drive["synapse"]), drive["rate"] / 1000 * b2.Hz
            built.network.add(b2.PoissonInput(group, target, 1000, rate, str(drive["weight"])))
    return group


def source_group(model: Json, size: int) -> Any:
    """Listed or Poisson spikes."""
    if model["type"] == "poisson":
        return b2.PoissonGroup(size, model["rate"] * b2.Hz)
    spikes = [(source, time) for source, times in enumerate(model["times"]) for time in times]
    sources, times = np.array(spikes).T
    return b2.SpikeGeneratorGroup(size, sources.astype(int), times * b2.ms - b2.defaultclock.dt)


def connect(built: Built, projection: Json, target: Any) -> None:
    """Adds one projection."""
    variable, rule = built.variable(projection["synapse"]), projection.get("plasticity")
    delay = projection["delay"] * b2.ms
    if variable == "v":
        # Brian2 adds a jump after its test of the threshold, and so must add it a step sooner.
        delay -= b2.defaultclock.dt
    source = built.parts[projection["from"]]
    if rule:
        state, on_arrival, on_spike = learning(rule)
        on_pre = f"{variable}_post += weight; {on_arrival}"
        synapses = b2.Synapses(
            source, target, f"weight : 1\n{state}", on_pre=on_pre, on_post=on_spike, delay=delay
        )
    else:
        on_pre = f"{variable}_post += {projection['weight']}"
        synapses = b2.Synapses(source, target, on_pre=on_pre, delay=delay)

    how = projection["connect"]
    if how["type"] == "fixed_indegree":
        synapses.connect(i=f"k for k in sample(N_pre, size={how['n']})")
    else:
        synapses.connect(p={"random": how.get("p"), "all_to_all": 1}[how["type"]])
    if rule:
        synapses.weight = spread(projection["weight"])
    built.synapses[f"{projection['from']}->{projection['to']}"] = synapses
    built.network.add(synapses)


def build(scene: Json, method: str) -> Built:
    """`method` is Brian2's name for a way of integrating."""
    b2.defaultclock.dt = scene["dt"] * b2.ms
    b2.seed(scene["seed"])
    populations, projections = scene["populations"], scene["projections"]
    built = Built()
    for link in projections + [one for each in populations for one in each.get("inputs", [])]:
        if "tau" in link.get("synapse", {}) and link["synapse"] not in built.kinds:
            built.kinds.append(link["synapse"])

    def without(item: Json, *keys: str) -> Json:
        return {key: value for key, value in item.items() if key not in keys}

    def incoming(population: Json) -> list[Json]:
        return [without(one, "to") for one in projections if one["to"] == population["name"]]

    alike = [(without(one, "name", "size"), incoming(one)) for one in populations]
    batches = [populations] if alike.count(alike[0]) == len(alike) else [[p] for p in populations]
    groups, first = [], 0
    for batch in batches:
        size, model = sum(one["size"] for one in batch), batch[0]["model"]
        if model["type"] in NEURONS:
            links = incoming(batch[0]) + batch[0].get("inputs", [])
            group = neuron_group(built, batch[0], size, links, method)
        else:
            group = source_group(model, size)
        start = 0
        for one in batch:
            built.parts[one["name"]] = group[start : start + one["size"]] if batch[1:] else group
            start += one["size"]
        built.monitors.append((first, b2.SpikeMonitor(group)))
        built.network.add(group, built.monitors[-1][1])
        groups.append(group)
        first += size
    for batch, group in zip(batches, groups, strict=True):
        for projection in incoming(batch[0]):
            connect(built, {**projection, "to": batch[0]["name"]}, group)
    return built
