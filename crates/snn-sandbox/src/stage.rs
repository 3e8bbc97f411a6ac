//! Draws the network: neuron by neuron and pulse by pulse where it is small, and as sheets and
//! bundles where it is large.

use snn_core::network::Connection;
use snn_core::scene::{Population, Projection};
use snn_core::{Network, Scene};
use snn_plot::paint::text_width;
use snn_plot::{Grid, Ink, Panel, Point, Rect, Side};

use crate::activity::{Activity, Past};
use crate::document::brief;
use crate::editor::View;
use crate::edits::Item;
use crate::layout::{Layout, Route, Shape, between, distance};

/// A projection with more synapses is one bundle, and so is any after the stage has this many.
const MOST_WIRES: [f64; 2] = [400.0, 2500.0];
const MOST_PULSES: usize = 1200;

struct Painter<'a> {
    panel: Panel,
    zoom: f64,
    now: f64,
    layout: &'a Layout,
    pulses: usize,
}

pub fn draw(
    area: Rect,
    scene: &Scene,
    network: Option<&Network>,
    activity: &Activity,
    view: &View,
) -> Panel {
    let (layout, mut panel) = (Layout::of(scene), Panel::stage(area));
    let [[left, top], [right, bottom]] =
        [[area.left, area.top], [area.right, area.bottom]].map(|pixel| view.camera.to_stage(pixel));
    (panel.x.range, panel.y.range) = ([left, right], [bottom, top]);
    let mut painter = Painter {
        panel,
        zoom: view.camera.zoom,
        now: network.map_or(0.0, Network::time),
        layout: &layout,
        pulses: 0,
    };

    let mut wires = 0.0;
    for (index, (projection, &ends)) in scene.projections.iter().zip(&layout.ends).enumerate() {
        let count = projection.expected_synapses(ends.map(|end| &scene.populations[end]));
        let is_small = count <= MOST_WIRES[0]
            && wires + count <= MOST_WIRES[1]
            && ends.iter().all(|&end| !layout.shapes[end].is_sheet());
        let synapses = network
            .filter(|_| is_small)
            .and_then(|network| network.connections(projection.id.as_deref()?).ok())
            .map(Vec::from_iter);
        wires += if is_small { count } else { 0.0 };
        let is_selected = view.selected.contains(&Item::Projection(index));
        painter.projection(
            index,
            projection,
            synapses.as_deref(),
            &activity.populations[ends[0]].1,
            is_selected,
        );
    }
    for (index, population) in scene.populations.iter().enumerate() {
        let (shape, past, ink) =
            (&layout.shapes[index], &activity.populations[index].1, ink_of(scene, index));
        let voltages = network
            .filter(|_| !shape.is_sheet())
            .and_then(|network| network.voltages(&population.name).ok());
        if shape.is_sheet() {
            painter.sheet(shape, past, ink)
        } else {
            painter.neurons(population, shape, past, &voltages.unwrap_or_default(), ink)
        }
        painter.annotate(
            population,
            shape,
            view.selected.contains(&Item::Population(index)).then_some(view.member),
        );
    }
    let mut panel = painter.panel;
    view.wire.into_iter().for_each(|ends| _ = panel.line(ends, Ink::Text).dashed());
    view.marquee
        .into_iter()
        .for_each(|[from, to]| _ = panel.rectangle(from, to, Ink::Voltage).opacity(0.15));
    if scene.populations.is_empty() {
        panel.label(
            "Add a neuron to begin.",
            view.camera.to_stage(area.centre()),
            Side::Centre,
            Ink::Muted,
        );
    }
    panel
}

fn inhibits(projection: &Projection) -> bool {
    projection
        .synapse
        .e_rev()
        .map_or(projection.weight.bounds().iter().sum::<f64>() < 0.0, |reversal| reversal < -55.0)
}

/// A population that only inhibits is blue.
pub fn ink_of(scene: &Scene, population: usize) -> Ink {
    let population = &scene.populations[population];
    let mut signs =
        scene.projections.iter().filter(|one| one.from == population.name).map(inhibits).peekable();
    match signs.peek().is_some() && signs.all(|inhibits| inhibits) {
        true => Ink::Inhibition,
        false if population.model.is_source() => Ink::Time,
        false => Ink::Excitation,
    }
}

fn outline(Rect { left, top, right, bottom }: Rect) -> [Point; 5] {
    [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]
}

impl Painter<'_> {
    fn projection(
        &mut self,
        index: usize,
        projection: &Projection,
        synapses: Option<&[Connection]>,
        sender: &Past,
        is_selected: bool,
    ) {
        let (whole, [from, to]) =
            (self.layout.routes[index], self.layout.ends[index].map(|end| self.layout.shapes[end]));
        let ink = if inhibits(projection) { Ink::Inhibition } else { Ink::Excitation };
        let is_single = from.size * to.size.min(2) == 1;
        if is_selected {
            self.panel.line(whole.points(), Ink::Voltage).width(9.0).opacity(0.4);
        }
        match synapses {
            Some(synapses) if !is_single => self.wires(index, synapses, sender, ink),
            _ => {
                let glow = sender.glow.iter().sum::<f32>() / from.size as f32;
                let (width, opacity) =
                    if is_single { (2.0, 0.7) } else { (5.0, 0.3 + f64::from(glow.sqrt())) };
                self.panel.line(whole.points(), ink).width(width).opacity(opacity);
                synapses
                    .into_iter()
                    .flatten()
                    .for_each(|synapse| self.pulses(&whole, synapse, sender, ink));
            }
        }
        // Not by colour alone: excitation ends in an arrow, and inhibition in a dot.
        let share = if synapses.is_some() && !is_single { 0.5 } else { 1.0 };
        let (tip, before) = (whole.at(share), whole.at(share - 0.04));
        let back =
            between(tip, before, 11.0 / self.zoom.max(0.6) / distance(tip, before).max(1e-6));
        if ink == Ink::Inhibition {
            self.panel.dots([between(tip, back, 0.4)], ink).radius(5.0 * self.zoom.clamp(0.6, 1.0));
        } else {
            let wing = |side: f64| {
                [back[0] + side * (tip[1] - back[1]), back[1] - side * (tip[0] - back[0])]
            };
            self.panel.polygon([tip, wing(0.5), wing(-0.5)], ink);
        }
    }

    fn wires(&mut self, index: usize, synapses: &[Connection], sender: &Past, ink: Ink) {
        let [source, target] = self.layout.ends[index];
        let [from, to] = [source, target].map(|end| self.layout.shapes[end]);
        let strongest = synapses.iter().fold(1e-12, |most, one| one.weight.abs().max(most));
        let opacity = (2.2 / (synapses.len() as f64).sqrt()).min(0.6);
        if source == target {
            self.panel.line(self.layout.routes[index].points(), ink).width(1.3).opacity(0.6);
        }
        for synapse in synapses {
            let (start, end) = (from.place(synapse.source), to.place(synapse.target));
            let length = distance(start, end).max(from.radius() + to.radius());
            let bend = if source == target { length / 4.0 } else { 0.0 };
            let route = Route::bent(
                between(start, end, from.radius() / length),
                between(end, start, to.radius() / length),
                bend,
            );
            let points = if bend > 0.0 {
                route.points().step_by(2).collect()
            } else {
                vec![route.at(0.0), route.at(1.0)]
            };
            self.panel
                .line(points, ink)
                .width(1.2)
                .opacity(opacity * (0.1 + 0.9 * synapse.weight.abs() / strongest));
            self.pulses(&route, synapse, sender, ink);
        }
    }

    fn pulses(&mut self, route: &Route, synapse: &Connection, sender: &Past, ink: Ink) {
        let now = self.now;
        let travelling = sender
            .spikes
            .iter()
            .rev()
            .take(500)
            .take_while(|spike| now - spike.0 < synapse.delay - 1e-6);
        for (fired, _) in travelling
            .filter(|spike| spike.1 == synapse.source)
            .take(MOST_PULSES.saturating_sub(self.pulses))
        {
            let share = (now - fired) / synapse.delay;
            self.panel
                .line([route.at((share - 0.12).max(0.0)), route.at(share)], ink)
                .width(2.5 * self.zoom.min(1.0))
                .opacity(0.8);
            self.panel.dots([route.at(share)], Ink::Text).radius(3.0 * self.zoom.clamp(0.5, 1.0));
            self.pulses += 1;
        }
    }

    /// The disc in a neuron grows with its voltage. A source is a square.
    fn neurons(
        &mut self,
        population: &Population,
        shape: &Shape,
        past: &Past,
        voltages: &[f64],
        ink: Ink,
    ) {
        let radius = shape.radius() * self.zoom;
        let level = population.model.spike_level().map_or(0.0, |level| level.bounds()[1]);
        let floor = population
            .model
            .parameter("v_reset")
            .map_or(-80.0, |reset| reset.bounds()[0] - 3.0)
            .min(level - 1.0);
        for member in 0..shape.size {
            let (at, glow) = (shape.place(member), f64::from(past.glow[member as usize]));
            if glow > 0.05 {
                self.panel.glows([at], ink).radius(2.4 * radius).opacity(glow);
            }
            if population.model.is_source() {
                let square = outline(Rect::around(at, [1.7 * shape.radius(); 2]));
                self.panel.polygon(square, ink).opacity(0.12 + glow);
                self.panel.line(square, ink).width(1.3);
                continue;
            }
            let charge = voltages
                .get(member as usize)
                .map_or(0.0, |voltage| ((voltage - floor) / (level - floor)).clamp(0.0, 1.0));
            self.panel.dots([at], Ink::Stage).radius(radius);
            self.panel
                .dots([at], ink)
                .radius(radius * if glow > 0.4 { 1.0 } else { 0.85 * charge })
                .opacity(0.55 + glow);
            self.panel.rings([at], ink).radius(radius).width(if radius > 9.0 { 1.5 } else { 1.0 });
        }
    }

    fn sheet(&mut self, shape: &Shape, past: &Past, ink: Ink) {
        let Rect { left, top, right, bottom } = shape.bounds;
        let full = (f64::from(shape.size) / past.glow.len() as f64).sqrt().max(1.0) * 0.8;
        let grid = Grid {
            corners: [[left, top], [right, bottom]],
            ..Grid::counting(past.cells[0] as usize, past.glow.clone(), [0.0, full], "")
        };
        self.panel.rectangle([left, top], [right, bottom], Ink::Stage);
        self.panel.heat(grid, ink);
        self.panel.line(outline(shape.bounds), ink).width(1.0).opacity(0.6);
    }

    /// Its name, its key, its inputs and, if it is selected, the member that is picked.
    fn annotate(&mut self, population: &Population, shape: &Shape, picked: Option<u32>) {
        let (bounds, [x, y]) = (shape.bounds, shape.bounds.centre());
        if let Some(key) = population.key {
            self.panel
                .label(key.to_uppercase().to_string(), [x, y], Side::Centre, Ink::Text)
                .bold();
        }
        let count = if shape.size > 12 { format!(" ({})", shape.size) } else { String::new() };
        let name = brief(&population.name) + &count;
        let [half, down] =
            [text_width(&name, false) / 2.0 + 2.0, 17.0].map(|pixels| pixels / self.zoom);
        self.panel
            .rectangle(
                [x - half, bounds.bottom + down / 5.0],
                [x + half, bounds.bottom + down],
                Ink::Stage,
            )
            .opacity(0.85);
        self.panel.label(
            name,
            [x, bounds.bottom],
            Side::Below,
            if picked.is_some() { Ink::Text } else { Ink::Muted },
        );
        if !population.inputs.is_empty() {
            let bolt = [
                [-6.0, -9.0],
                [-15.0, 1.5],
                [-10.0, 1.5],
                [-13.0, 9.0],
                [-3.0, -2.0],
                [-8.0, -2.0],
            ];
            self.panel.polygon(
                bolt.map(|[dx, dy]| [bounds.left + dx + 6.0, bounds.top + dy + 2.0]),
                Ink::Current,
            );
        }
        let Some(member) = picked else { return };
        self.panel.line(outline(bounds.inset(-2.0)), Ink::Voltage).dashed();
        if shape.size > 1 {
            self.panel
                .rings([shape.place(member)], Ink::Text)
                .radius((shape.radius() * self.zoom + 2.5).max(4.0))
                .width(1.0);
        }
        let [x, y] = shape.port(self.zoom);
        self.panel.dots([[x, y]], Ink::Voltage).radius(8.0);
        self.panel.polygon(
            [[4.5, 0.0], [-2.5, -4.0], [-2.5, 4.0]]
                .map(|[dx, dy]| [x + dx / self.zoom, y + dy / self.zoom]),
            Ink::Stage,
        );
    }
}
