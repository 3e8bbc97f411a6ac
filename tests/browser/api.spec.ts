import { expect, test } from "@playwright/test";
import { openLibrary, readScene } from "./site.ts";

test.beforeEach(({ page, baseURL }) => openLibrary(page, baseURL));

test("lif.json fires at the closed form, and returns copies", async ({ page }) => {
  const result = await page.evaluate((scene) => {
    const net = new snn.Network(scene);
    const { times, neurons } = net.step(100);
    const voltages = net.voltages("cell");
    net.step(100_000);
    const kinds = [times, neurons, voltages].map((array) => array.constructor.name);
    net.reset();
    const again = [...net.step(20).times];
    net.free();
    return { times: [...times], kinds, voltage: voltages[0], again };
  }, readScene("lif"));
  expect(result.times).toEqual([13.9, 29.8, 45.7, 61.6, 77.5, 93.4]);
  expect(result.kinds).toEqual(["Float64Array", "Uint32Array", "Float64Array"]);
  expect(result.voltage).toBeCloseTo(20 * (1 - Math.exp(-0.46)), 4);
  expect(result.again).toEqual([13.9]);
});

test("cuba.json fires at the published rate", async ({ page }) => {
  const rates = await page.evaluate(
    (scene) =>
      [1, 2, 3, 4, 5].map((seed) => {
        const net = new snn.Network({ ...scene, seed });
        net.step(200);
        return net.step(1800).times.length / 4000 / 1.8;
      }),
    readScene("cuba"),
  );
  expect(Math.min(...rates)).toBeGreaterThanOrEqual(5.2);
  expect(Math.max(...rates)).toBeLessThanOrEqual(6.3);
});

test("synfire.json carries a volley to its last group", async ({ page }) => {
  const [first, last] = await page.evaluate((scene) => {
    const { times, neurons } = new snn.Network(scene).step(130);
    return [85, 985].map((start) => {
      const all = times.filter((time, i) => time > 99 && neurons[i] >= start && neurons[i] < start + 100);
      const volley = all.filter((time) => Math.abs(time - all[all.length >> 1]) < 2);
      const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
      const time = mean(volley);
      return { count: volley.length, time, width: Math.sqrt(mean(volley.map((one) => (one - time) ** 2))) };
    });
  }, readScene("synfire"));
  expect(last.count).toBeGreaterThanOrEqual(98);
  expect(last.count).toBeLessThanOrEqual(100);
  expect(last.time - first.time).toBeCloseTo(14, 0);
  expect(Math.abs(last.width - 0.3)).toBeLessThan(0.1);
});

test("train changes weights and reports the convergence index", async ({ page }) => {
  const result = await page.evaluate((scene) => {
    scene.populations.push({
      name: "in",
      size: 2,
      model: { type: "spike_times", times: [Float64Array.of(5), []] },
    });
    const plasticity = { type: "soft_bound", a_plus: 0.2, a_minus: -0.1 };
    const link = { connect: { type: "all_to_all" }, synapse: { type: "delta" }, weight: 0.5, delay: 1 };
    const net = new snn.Network(JSON.stringify({ ...scene, populations: scene.populations.slice(0, 1) }));
    net.update({ ...scene, projections: [{ from: "in", to: "cell", ...link, plasticity, id: undefined }] });
    const { convergence } = net.train(20);
    return { convergence, weights: [...net.connections(net.projections[0]).weights], time: net.time };
  }, readScene("lif"));
  expect(result.weights).toEqual([Math.fround(0.55), Math.fround(0.475)]);
  expect(result.convergence).toBeCloseTo((0.55 * 0.45 + 0.475 * 0.525) / 2, 6);
  expect(result.time).toBe(20);
});

test("the decoder reads counts in pieces, and settles in silence", async ({ page }) => {
  const { whole, pieces, variance } = await page.evaluate(() => {
    const decoder = new snn.SynapseDecoder({ tau: 100, sigma: 1, beta: 1, rate: 10, dt: 1 });
    const counts = Uint32Array.from({ length: 2000 }, (_, bin) => Number(bin === 10));
    const { mean, variance } = decoder.decode(counts);
    const other = new snn.SynapseDecoder();
    const parts = [counts.subarray(0, 500), [...counts.subarray(500)]];
    return {
      whole: [...mean],
      variance: variance.at(-1),
      pieces: parts.flatMap((part) => [...other.decode(part).mean]),
    };
  });
  expect(pieces).toEqual(whole);
  expect(Math.abs(whole.at(-1) + 0.611)).toBeLessThan(0.01);
  expect(Math.abs(variance - 0.766)).toBeLessThan(0.01);
});

test("bad input throws an Error that names it, and leaves the object usable", async ({ page }) => {
  const { messages, times } = await page.evaluate((scene) => {
    const net = new snn.Network(scene);
    const decoder = new snn.SynapseDecoder();
    const cell = scene.populations[0];
    const edit = (change) => net.update({ ...scene, populations: [{ ...cell, ...change }] });
    const loop = { ...scene };
    loop.populations = [loop];
    const calls = [
      () => net.step(Infinity),
      () => net.step("10"),
      () => net.step(),
      () => net.voltages("nobody"),
      () => net.voltages(3),
      () => net.fire(0.5),
      () => net.update(),
      () => net.update(loop),
      () => net.update({ ...scene, dt: 1e-9 }),
      () => edit({ v_init: Number.NaN }),
      () => edit({ model: { ...cell.model, tau_n: 1 } }),
      () => edit({ inputs: [{ type: "poisson", rate: 1e12, synapse: { type: "delta" }, weight: 1 }] }),
      () => edit({ inputs: new Array(4e9) }),
      () => new snn.SynapseDecoder({ tua: 100 }),
      () => new snn.SynapseDecoder({ sigma: 0 }),
      () => decoder.decode([1, -1]),
      () => decoder.decode("11"),
    ];
    const messages = calls.map((call) => {
      try {
        return `returned ${call()}`;
      } catch (error) {
        return `${error.name} ${error.message}`;
      }
    });
    return { messages, times: [...net.step(20).times] };
  }, readScene("lif"));
  const starts = [
    "ms: got Infinity",
    'ms: got "10"',
    "ms: got undefined",
    'population: got "nobody", but the scene has ["cell"]',
    "population: got 3",
    "neuron: got 0.5",
    "scene: expected an object",
    "scene: it is nested too deeply",
    "dt: got 1e-9",
    "populations[0].v_init: got NaN",
    "populations[0].model.tau_n: unknown field",
    "populations[0].inputs[0].rate: got 1e12",
    "scene: it holds more than",
    "tua: unknown field",
    "sigma: got 0",
    "counts[1]: got -1",
    'counts: got "11"',
  ];
  expect(messages).toEqual(starts.map((start) => expect.stringContaining(`Error ${start}`)));
  expect(times).toEqual([13.9]);
});

test("a million neurons with 80 synapses each build and run", async ({ page }) => {
  const rate = await page.evaluate((scene) => {
    for (const population of scene.populations) population.size *= 250;
    for (const projection of scene.projections) projection.connect.p /= 250;
    return new snn.Network(scene).step(20).times.length / 1e6 / 0.02;
  }, readScene("cuba"));
  expect(rate).toBeGreaterThan(3);
  expect(rate).toBeLessThan(10);
});

for (const [name, neurons, ms, least, most] of [
  ["coba", 4000, 2000, 18, 25],
  ["brunel", 12_500, 500, 35.5, 39],
] as const) {
  test(`${name}.json fires at the published rate`, async ({ page }) => {
    const spikes = await page.evaluate(
      ([scene, ms]) => {
        const net = new snn.Network(scene);
        net.step(200);
        return net.step(ms - 200).times.length;
      },
      [readScene(name), ms],
    );
    const rate = (spikes * 1000) / neurons / (ms - 200);
    expect(rate).toBeGreaterThanOrEqual(least);
    expect(rate).toBeLessThanOrEqual(most);
  });
}

test("a probe's samples come back under its name, whatever that is", async ({ page }) => {
  const [[name, times, values]] = await page.evaluate((scene) => {
    const probes = [{ type: "voltage", name: "__proto__", population: "cell", every: 5 }];
    const recorded = new snn.Network({ ...scene, probes }).step(10).probes;
    return Object.entries(recorded).map(([name, { times, values }]) => [name, [...times], [...values]]);
  }, readScene("lif"));
  expect([name, times]).toEqual(["__proto__", [5, 10]]);
  expect(values[1]).toBeCloseTo(20 * (1 - Math.exp(-1)), 4);
});
