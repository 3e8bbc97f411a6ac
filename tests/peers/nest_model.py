"""Builds a scene in NEST, whose units are pA and pF where scenes have nA and nF."""

import os
from typing import Any

import numpy as np

os.environ["PYNEST_QUIET"] = "1"
import nest

Json = dict[str, Any]
PICO = 1000.0
MODELS = {
    "delta": "iaf_psc_delta",
    "exp_current": "iaf_psc_exp",
    "alpha_current": "iaf_psc_alpha",
    "exp_conductance": "iaf_cond_exp",
}


def spread(value: float | list[float] | Json, scale: float = 1.0) -> Any:
    """A scene's number, list or distribution, as a NEST parameter."""
    if isinstance(value, dict):
        low, high = value["uniform"]
        return nest.random.uniform(low * scale, high * scale)
    return np.multiply(value, scale).tolist()


def weight(link: Json) -> Any:
    """The weight of a projection or Poisson input."""
    scale = 1.0 if link["synapse"]["type"] == "delta" else PICO
    return spread(
        link["weight"], -scale if "e_rev" in link["synapse"] and inhibits(link) else scale
    )


def inhibits(link: Json) -> bool:
    """Which of a NEST neuron's two synapses a link uses."""
    return bool(link["synapse"].get("e_rev", 0) < -40 or np.max(link["weight"]) < 0)


def synapse_model(projection: Json) -> Json:
    """A static synapse, or Tsodyks and Markram's."""
    fixed = {"weight": weight(projection), "delay": spread(projection["delay"])}
    if "short_term" not in projection:
        return fixed
    rule = projection["short_term"]
    share, facilitation = rule["u"], float(rule.get("tau_facil", 0))
    dynamics = {
        "U": share,
        "u": share,
        "x": 1.0,
        "tau_rec": float(rule["tau_rec"]),
        "tau_fac": facilitation,
    }
    return {"synapse_model": "tsodyks2_synapse", **fixed, **dynamics}


def create(population: Json, incoming: list[Json]) -> Any:
    """A NEST model has one kind of synapse, with one time constant for each sign."""
    model, size = population["model"], population["size"]
    if model["type"] == "spike_times":
        # NEST truncates every time in a list that starts with an integer.
        lists = [np.array(one, dtype=float) for one in model["times"]]
        times = [{"spike_times": one, "allow_offgrid_times": True} for one in lists]
        return nest.Create("spike_generator", size, params=times)

    (kind,) = {link["synapse"]["type"] for link in incoming} or {"delta"}
    currents = [one for one in population.get("inputs", []) if one["type"] == "current"]
    current = sum(one["amplitude"] for one in currents)
    if model["type"] == "izhikevich":
        start = {
            "V_m": population["v_init"],
            "U_m": model["b"] * population["v_init"],
            "I_e": current,
        }
        parameters = {**{key: model[key] for key in "abcd"}, **start}
        return nest.Create("izhikevich", size, {key: float(one) for key, one in parameters.items()})

    parameters = {
        "tau_m": model["tau_m"],
        "C_m": model["cm"] * PICO,
        "E_L": model["v_rest"],
        "V_reset": model["v_reset"],
        "V_th": model["v_thresh"],
        "t_ref": model["tau_refrac"],
        "I_e": current * PICO,
    }
    for link in incoming:
        if "tau" in link["synapse"]:
            sign = "in" if inhibits(link) else "ex"
            parameters[f"tau_syn_{sign}"] = link["synapse"]["tau"]
            if "e_rev" in link["synapse"]:
                parameters[f"E_{sign}"] = link["synapse"]["e_rev"]
    if kind == "exp_conductance":
        parameters["g_L"] = parameters["C_m"] / parameters.pop("tau_m")
    nodes = nest.Create(MODELS[kind], size, {key: float(one) for key, one in parameters.items()})
    nodes.V_m = spread(population.get("v_init", model["v_rest"]))
    return nodes


def connection_rule(connect: Json) -> Json:
    """NEST's name for a way of connecting."""
    if connect["type"] == "random":
        return {"rule": "pairwise_bernoulli", "p": connect["p"]}
    if connect["type"] == "fixed_indegree":
        return {"rule": "fixed_indegree", "indegree": connect["n"], "allow_multapses": False}
    return {"rule": connect["type"]}


def build(scene: Json) -> tuple[dict[str, Any], Any]:
    """Each population's nodes, and a recorder of the neurons' spikes."""
    nest.ResetKernel()
    nest.verbosity = nest.VerbosityLevel.ERROR
    nest.set(resolution=scene["dt"], rng_seed=scene["seed"], local_num_threads=1)

    def poisson_inputs(population: Json) -> list[Json]:
        return [one for one in population.get("inputs", []) if one["type"] == "poisson"]

    nodes = {}
    for population in scene["populations"]:
        incoming = [one for one in scene["projections"] if one["to"] == population["name"]]
        nodes[population["name"]] = create(population, incoming + poisson_inputs(population))

    recorder = nest.Create("spike_recorder")
    for population in scene["populations"]:
        members = nodes[population["name"]]
        nest.Connect(members, recorder)
        for drive in poisson_inputs(population):
            generator = nest.Create("poisson_generator", params={"rate": float(drive["rate"])})
            nest.Connect(generator, members, syn_spec={"weight": weight(drive)})
    for projection in scene["projections"]:
        nest.Connect(
            nodes[projection["from"]],
            nodes[projection["to"]],
            connection_rule(projection["connect"]),
            synapse_model(projection),
        )
    return nodes, recorder
