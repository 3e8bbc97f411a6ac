//! For each system, a picture of what it has learned.

use snn_core::digits::belief::Stack;
use snn_core::digits::converted::{self, Converted};
use snn_core::digits::dendritic::Trees;
use snn_core::digits::sdnn::Encoder;
use snn_core::digits::tempotron::{self, Tempotrons};
use snn_core::digits::{Classifier, Cost, Dataset, Network, PIXELS, SIDE, Weights, best};
use snn_core::random::Stream;

use super::sheet::Sheet;
use super::{pad, report};
use crate::prelude::*;

/// `by_step` is what [`accuracy_by_step`] gave.
pub fn of(classifier: &Classifier, by_step: &[Point], view: &View) -> Vec<Panel> {
    match classifier {
        Classifier::Sdnn(classifier) => layers(&classifier.encoder, view),
        Classifier::Other(Network::Dendritic(trees), _) => wiring(trees, view),
        Classifier::Other(Network::Tempotron(tempotrons), _) => voltages(tempotrons, view),
        Classifier::Other(Network::Competition(layer), _) => templates(layer.weights(), view),
        Classifier::Other(Network::Belief(stack), _) => dreams(stack, view),
        Classifier::Other(Network::Converted(network), _) => steps(network, by_step, view),
    }
}

pub fn layers(encoder: &Encoder, view: &View) -> Vec<Panel> {
    let [first, second] = view.split(0.5, 0.5);
    [
        report::kernels(first, encoder, 0, "layer 1: its kernels"),
        report::kernels(second, encoder, 1, "layer 2: what its maps look for"),
    ]
    .concat()
}

fn fields(weights: &Weights, count: usize) -> Vec<Vec<f32>> {
    (0..count.min(weights.neurons())).map(|neuron| weights.of_neuron(neuron).collect()).collect()
}

fn wiring(trees: &Trees, view: &View) -> Vec<Panel> {
    let balance = |class| {
        let mut image = vec![0.0; PIXELS];
        for (tree, sign) in trees.of_class(class).into_iter().zip([1.0, -1.0]) {
            tree.as_flattened().iter().for_each(|&pixel| image[usize::from(pixel)] += sign);
        }
        // A few crowded pixels would make all the others pale.
        image.into_iter().map(|count: f32| count.clamp(-2.0, 2.0)).collect()
    };
    let [all, one] = view.split(0.64, 0.45);
    let images = Vec::from_iter((0..10).map(balance));
    let sheets = report::signed(
        all,
        "synapses for and against each digit",
        [5, 2],
        &images,
        "the trees want",
    );
    let [heading, mut panel] = Sheet::single(SIDE).panels(one, "three branches for 0");
    let inks = [Ink::Excitation, Ink::Weight, Ink::Time];
    for (number, (branch, ink)) in (1..).zip(trees.of_class(0)[0].iter().zip(inks)) {
        let places = branch
            .map(usize::from)
            .map(|at| [(at % SIDE) as f64 + 0.5, (SIDE - at / SIDE) as f64 - 0.5]);
        let root = [7.0 * f64::from(number), 1.0];
        panel.segments(places.map(|place| [place, root]), ink).width(1.0).opacity(0.6);
        panel.dots(places, ink).named(format!("branch {number}"));
        panel.rings([root], ink).radius(5.0);
    }
    [sheets, [heading, panel]].concat()
}

fn voltages(tempotrons: &Tempotrons, view: &View) -> Vec<Panel> {
    let (inputs, voltages) = tempotrons.respond(&pad::image(&pad::THREE).unwrap_or([0; PIXELS]));
    let x = Axis::new("time while a 3 is shown", "steps", [0.0, tempotron::STEPS as f64]);
    let mut panel = Panel::plot(view.area, x, Axis::new("voltage", "thresholds", [-2.5, 2.5]));
    panel.level(1.0, Ink::Threshold).dashed();
    panel.ticks(inputs.iter().map(|&step| [step.into(), -2.2]), Ink::Current).named("input spikes");
    for (class, ink) in [(8, Ink::Muted), (3, Ink::Voltage)] {
        for member in 0..tempotrons.per_class() {
            let neuron = class * tempotrons.per_class() + member;
            let points =
                (0..).zip(&voltages).map(|(step, now)| [f64::from(step), now[neuron].into()]);
            panel
                .line(points, ink)
                .width(1.3)
                .opacity(0.75)
                .named(format!("tempotron {member} for {class}"));
        }
        panel.key(format!("those for {class}"));
    }
    vec![panel]
}

fn templates(weights: &Weights, view: &View) -> Vec<Panel> {
    let (columns, rows) = if view.is_narrow() { (8, 8) } else { (13, 6) };
    let sheet = Sheet { side: SIDE, columns, rows };
    let title = format!(
        "the weights of {} of its {} neurons",
        columns * rows,
        format::count(weights.neurons() as f64)
    );
    let [heading, mut panel] = sheet.panels(view.area, &title);
    let fields = fields(weights, columns * rows);
    let heaviest = fields.iter().flatten().copied().fold(0.6, f32::max);
    panel.heat(sheet.grid(fields, heaviest.into()), Ink::Weight).named("weight");
    vec![heading, panel]
}

fn dreams(stack: &Stack, view: &View) -> Vec<Panel> {
    let [left, right] = view.split(0.34, 0.6);
    let features = report::signed(
        left,
        "some of its features",
        [4, 4],
        &fields(stack.weights(), 16),
        "a feature wants",
    );
    let sheet = Sheet { side: SIDE, columns: 10, rows: if view.is_narrow() { 3 } else { 6 } };
    let [heading, mut panel] = sheet.panels(right, "what it dreams with each label held on");
    let stream = &mut Stream::new(1, &["dreams"]);
    let images = (0..10 * sheet.rows).map(|at| stack.dream(at % 10, stream));
    panel.heat(sheet.grid(images, 1.0), Ink::Text).named("dream");
    [features, [heading, panel]].concat()
}

fn steps(network: &Converted, by_step: &[Point], view: &View) -> Vec<Panel> {
    let [left, right] = view.split(0.38, 0.42);
    let kernels = report::signed(
        left,
        "layer 1: its kernels",
        [4, 3],
        &fields(network.kernels(), 12),
        "layer 1 wants",
    );
    let x = Axis::new("time", "steps", [0.0, converted::STEPS as f64]);
    let mut panel = Panel::plot(right, x, Axis::new("test digits read right", "%", [0.0, 100.0]));
    panel.line(by_step.iter().copied(), Ink::Estimate).named("accuracy");
    panel.dots(by_step.iter().copied(), Ink::Estimate).radius(2.5);
    kernels.into_iter().chain([panel]).collect()
}

/// For a converted network, the share of 500 test digits that it has right after each step.
pub fn accuracy_by_step(classifier: &Classifier, test: &Dataset) -> Vec<Point> {
    let Classifier::Other(Network::Converted(network), labels) = classifier else {
        return Vec::new();
    };
    let (count, mut right) = (test.labels().len().min(500), [0.0; converted::STEPS]);
    for (image, &label) in test.images().iter().zip(test.labels()).take(count) {
        let mut steps = right.iter_mut();
        network.run(image, &mut Cost::default(), |charges| {
            steps
                .next()
                .into_iter()
                .for_each(|right| *right += f64::from(labels[best(charges)] == label));
        });
    }
    (1..).zip(right).map(|(step, right)| [f64::from(step), 100.0 * right / count as f64]).collect()
}
