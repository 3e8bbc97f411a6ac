# Questions whose numbers differ from student to student. An answer may be 2% off.
Week 1:
  - text: A neuron has $R$ = [R] MΩ and a threshold [theta] mV above rest. What is the least steady current that can fire it?
    vary: "R: 40 to 160 by 5; theta: 10 to 20 by 1"
    formula: theta / R
    unit: nA
    explain: The voltage settles at $RI$, so $I$ = [theta] mV / [R] MΩ.
  - text: With $\tau$ = [tau] ms, a threshold of 15 mV, a reset to 0 and [ref] ms of refractory time, how fast does a neuron fire when $RI$ = [drive] mV?
    vary: "tau: 8 to 30 by 1; ref: 1 to 5 by 1; drive: 18 to 40 by 1"
    formula: 1000 / (ref + tau * ln(drive / (drive - 15)))
    unit: Hz
    explain: An interval is [ref] ms + [tau] ms × ln([drive] / ([drive] − 15)), and the rate is its inverse.
Week 2:
  - text: Two inputs each add [w] mV at once to a neuron at rest with $\tau$ = [tau] ms. They come [gap] ms apart. How high does the voltage get?
    vary: "w: 4 to 7 by 0.5; tau: 10 to 30 by 2; gap: 3 to 15 by 1"
    formula: w * (1 + exp(-gap / tau))
    unit: mV
    explain: Of the first, the share exp(−[gap] / [tau]) is left when the second comes.
  - text: A Poisson neuron fires at [r] Hz. What is the chance of no spike in [t] ms?
    vary: "r: 5 to 30 by 1; t: 20 to 80 by 5"
    formula: 100 * exp(-r * t / 1000)
    unit: "%"
    explain: The mean count is $m$ = [r] × [t] / 1000, and none has the chance $e^{-m}$.
Week 3:
  - text: A neuron with $\tau$ = 20 ms has [n] excitatory inputs, each at [r] Hz with a jump of 0.1 mV, and a quarter as many inhibitory ones at the same rate, [g] times as strong. Without a threshold, what is its mean voltage above rest?
    vary: "n: 400 to 1200 by 100; r: 4 to 12 by 1; g: 1 to 3.5 by 0.5"
    formula: 0.02 * n * r * 0.1 * (1 - g / 4)
    unit: mV
    explain: Each jump adds its size times $\tau$ to the integral of the voltage, so the mean is 0.02 × [n] × [r] × 0.1 × (1 − [g] / 4).
  - text: A network of [n] neurons connects each pair with a chance of [p]%. They fire at [r] Hz. How many spikes reach one neuron in a second?
    vary: "n: 2000 to 10000 by 500; p: 1 to 10 by 1; r: 3 to 12 by 1"
    formula: n * p / 100 * r
    explain: It has [n] × [p] / 100 inputs, and each brings [r] spikes.
Week 4:
  - text: Under the soft-bound rule with $a^+$ = [a], a weight of [w] has its input fire just before its neuron. By how much does it grow?
    vary: "a: 0.02 to 0.2 by 0.02; w: 0.1 to 0.9 by 0.05"
    formula: a * w * (1 - w)
    explain: The step is $a^+ w (1 - w)$ = [a] × [w] × (1 − [w]).
  - text: For one image a network sends [s] spikes, each to [k] synapses. An addition takes 0.9 pJ, and fetching its weight [f] pJ. What does the image cost?
    vary: "s: 500 to 3000 by 100; k: 100 to 800 by 50; f: 2 to 10 by 1"
    formula: s * k * (0.9 + f) / 1000000
    unit: µJ
    explain: There are [s] × [k] operations of 0.9 + [f] pJ, and a million pJ make 1 µJ.
Week 5:
  - text: A network gets each of a song’s [n] bins right with a chance of [p]%, whatever the others do. How often is the whole song right?
    vary: "n: 8 to 32 by 2; p: 90 to 99 by 0.5"
    formula: 100 * (p / 100) ^ n
    unit: "%"
    explain: The chances multiply, so it is ([p] / 100) to the power [n].
  - text: In a chaotic reservoir a difference of [d] Hz doubles every [t] ms. When does it reach 50 Hz?
    vary: "d: 0.1 to 2 by 0.1; t: 20 to 80 by 5"
    formula: t * log2(50 / d)
    unit: ms
    explain: It needs log₂(50 / [d]) doublings of [t] ms each.
Week 6:
  - text: Two places are equally likely. A cell fires at [a] Hz in the first and [b] Hz in the second. In [t] ms it fires once. How likely is the first place now?
    vary: "a: 15 to 40 by 1; b: 2 to 8 by 1; t: 20 to 100 by 10"
    formula: 100 / (1 + b / a * exp((a - b) * t / 1000))
    unit: "%"
    explain: The spike multiplies the odds by [a] / [b], and the time by exp(−([a] − [b]) × [t] / 1000). The chance is odds / (1 + odds).
  - text: Of [n] particles, one has [w]% of the weight and the others share the rest equally. What is their effective number, $1 / \sum w_i^2$?
    vary: "n: 20 to 200 by 10; w: 10 to 50 by 2"
    formula: 1 / ((w / 100) ^ 2 + (1 - w / 100) ^ 2 / (n - 1))
    explain: With $w$ = [w] / 100, the squares sum to $w^2$ + $(1 - w)^2$ / ([n] − 1).
