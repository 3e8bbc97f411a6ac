//! What holds for every figure, and every number that a lesson states.

#![cfg(test)]

mod every_figure;
mod lab;
mod links;

mod lessons {
    mod leaky_neuron;
    mod spike_propagation;
    mod stdp;
    mod synapse_estimates;
}
