//! What holds for every figure, and every number that a lesson states.

#![cfg(test)]

mod every_figure;
mod lab;
mod links;
mod sweeps;

mod lessons {
    mod bayes_from_spikes;
    mod beyond_the_leak;
    mod firing_rate;
    mod hidden_neurons;
    mod leaky_neuron;
    mod learning_sequences;
    mod many_dimensions;
    mod matched_synapses;
    mod noisy_spikes;
    mod particle_filters;
    mod reading_digits;
    mod real_recording;
    mod recurrent_networks;
    mod reservoirs;
    mod seven_learners;
    mod spike_codes;
    mod spike_propagation;
    mod spoken_words;
    mod stdp;
    mod synapse_estimates;
    mod synapses;
    mod synfire_chains;
    mod what_spikes_cost;
    mod your_data;
}
