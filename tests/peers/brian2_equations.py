"""The text of a scene's neurons and synapses in Brian2.

Variables are plain numbers in the scene's units, and only time has a unit.
"""

from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

LEAK = "cm / tau_m * (v_rest - v)"
HELD = " (unless refractory)"
ADAPTATION = "dw/dt = (a * (v - v_rest) - w) / (tau_w * ms) : 1"
CHANNELS = """
dv/dt = (g_leak * (e_leak - v) + g_na * m*m*m * h * (e_na - v) + g_k * n*n*n*n * (e_k - v)
         + total) / (cm * ms) : 1
"""
SQUID = {
    "m": ("1 / exprel((-40 - v) / 10)", "4 * exp((-65 - v) / 18)"),
    "h": ("0.07 * exp((-65 - v) / 20)", "1 / (1 + exp((-35 - v) / 10))"),
    "n": ("0.1 / exprel((-55 - v) / 10)", "0.125 * exp((-65 - v) / 80)"),
}
TRAUB_MILES = {
    "m": ("1.28 / exprel((-50 - v) / 4)", "1.4 / exprel((v + 23) / 5)"),
    "h": ("0.128 * exp((-46 - v) / 18)", "4 / (1 + exp((-23 - v) / 5))"),
    "n": ("0.16 / exprel((-48 - v) / 5)", "0.5 * exp((-53 - v) / 40)"),
}


@dataclass
class Neuron:
    """A model whose input current is called `total`."""

    equations: str
    threshold: str
    reset: str | None
    rest: str
    start: dict[str, str]


def gated(rates: dict[str, tuple[str, str]], rest: str) -> Neuron:
    """Hodgkin and Huxley's channels with the given opening and closing rates."""
    gates = "".join(
        f"d{x}/dt = (({up}) * (1 - {x}) - ({down}) * {x}) / ms : 1\n"
        for x, (up, down) in rates.items()
    )
    start = {x: f"({up}) / ({up} + {down})" for x, (up, down) in rates.items()}
    return Neuron(CHANNELS + gates, "v >= v_thresh", None, rest, start)


def resetting(current: str, level: str = "v_thresh", adapts: bool = False) -> Neuron:
    """An integrate-and-fire neuron."""
    equations = f"dv/dt = ({current} + total{' - w' * adapts}) / (cm * ms) : 1{HELD}\n"
    reset = "v = v_reset" + "; w += b" * adapts
    return Neuron(equations + ADAPTATION * adapts, f"v >= {level}", reset, "v_rest", {})


NEURONS = {
    "lif": resetting(LEAK),
    "perfect_integrator": resetting("0"),
    "adaptive_lif": resetting(LEAK, adapts=True),
    "adex": resetting(
        f"{LEAK} + cm / tau_m * delta_t * exp((clip(v, -1000, v_spike) - v_thresh) / delta_t)",
        "v_spike",
        adapts=True,
    ),
    "hodgkin_huxley": gated(SQUID, "-65"),
    "traub_miles": gated(TRAUB_MILES, "e_leak"),
}


def injected(drive: Json) -> str:
    """An input's current."""
    kind, now = drive["type"], "(t / ms)"
    if kind == "current":
        return str(drive["amplitude"])
    if kind == "pulse":
        since = f"((t + dt / 2) / ms - {drive['start']})"
        phase = f"({since} % {drive.get('period', 1e9)})"
        return f"{drive['amplitude']} * int({since} > 0 and {phase} < {drive['duration']})"
    if kind == "ramp":
        share = f"({now} - {drive['start']}) / {drive['duration']}"
        return f"{drive['amplitude']} * clip({share}, 0, 1)"
    if kind == "sine":
        turns = f"{drive['frequency']} * {now} / 1000 + {drive.get('phase', 0)} / 360"
        return f"{drive['amplitude']} * sin(2 * pi * ({turns}))"
    return "0"


def learning(rule: Json) -> tuple[str, str, str]:
    """A rule's variables, and what it does on an arrival and on a spike."""
    if rule["type"] == "pair":
        traces = (
            f"dearly/dt = -early / ({rule['tau_plus']} * ms) : 1 (event-driven)\n"
            f"dlate/dt = -late / ({rule['tau_minus']} * ms) : 1 (event-driven)"
        )

        def change(step: str) -> str:
            return f"weight = clip(weight + {rule['w_max']} * {step}, 0, {rule['w_max']})"

        on_arrival = f"early += {rule['a_plus']}; {change('late')}"
        return traces, on_arrival, f"late += {rule['a_minus']}; {change('early')}"
    in_time = f"int(arrival > 0 * ms and t - arrival < {rule['window']} * ms + dt / 2)"
    rate = f"({rule['a_minus']} + {rule['a_plus'] - rule['a_minus']} * {in_time})"
    on_spike = f"weight += {rate} * weight * (1 - weight / {rule['w_max']})"
    return "arrival : second", "arrival = t", on_spike
