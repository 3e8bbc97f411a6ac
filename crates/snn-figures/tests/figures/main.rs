//! What holds for every figure, and every number that a lesson states.

#![cfg(test)]

mod every_figure;
mod lab;
mod links;

mod lessons {
    mod beyond_the_leak;
    mod firing_rate;
    mod hidden_neurons;
    mod leaky_neuron;
    mod learning_sequences;
    mod noisy_spikes;
    mod reading_digits;
    mod recurrent_networks;
    mod spike_codes;
    mod spike_propagation;
    mod stdp;
    mod synapse_estimates;
    mod synapses;
    mod synfire_chains;
}
