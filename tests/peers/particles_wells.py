"""Simulates the Wells task, and times the bootstrap filter of the `particles` package on it."""

import json
import statistics
import sys
import time

import numpy as np
import particles

DT, GAIN, RATE = 0.002, 3.0, 2.0


class Wells(particles.FeynmanKac):
    """Written for speed: the five neurons of each sign are pooled, as they are in ours."""

    def __init__(self, counts: np.ndarray, generator: np.random.Generator) -> None:
        super().__init__(len(counts))
        self.balance = counts[:, :5].sum(axis=1) - counts[:, 5:].sum(axis=1)
        self.generator = generator

    def M0(self, count: int) -> np.ndarray:
        return self.M(0, self.generator.standard_normal(count))

    def M(self, _bin: int, x: np.ndarray) -> np.ndarray:
        noise = self.generator.standard_normal(len(x))
        return x + GAIN * DT * x * (1 - x * x) + np.sqrt(DT) * noise

    def logG(self, now: int, _before: np.ndarray, x: np.ndarray) -> np.ndarray:
        return self.balance[now] * x - 5 * RATE * DT * (np.exp(x) + np.exp(-x))


def main(count: int, bins: int) -> None:
    generator = np.random.default_rng(1)
    walker = Wells(np.zeros((1, 10)), generator)
    path = [walker.M0(1)]
    for _ in range(bins - 1):
        path.append(walker.M(0, path[-1]))
    states = np.concatenate(path)
    counts = generator.poisson(RATE * DT * np.exp(np.outer(states, np.repeat([1, -1], 5))))

    times = []
    for _ in range(5):
        moments = [particles.collectors.Moments()]
        model = Wells(counts, generator)
        run = particles.SMC(fk=model, N=count, resampling="systematic", collect=moments)
        start = time.perf_counter()
        run.run()
        times.append(time.perf_counter() - start)
    means = np.array([moment["mean"] for moment in run.summaries.moments])
    result = {
        "states": states.tolist(),
        "counts": counts.ravel().tolist(),
        "seconds": statistics.median(times),
        "error": float(np.mean((means - states) ** 2)),
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]))
