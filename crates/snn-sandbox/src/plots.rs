//! The probes' curves and the raster, under the stage.

use snn_core::Scene;
use snn_core::scene::Probe;
use snn_plot::paint::text_width;
use snn_plot::{Axis, Ink, Panel, Rect};

use crate::activity::{Activity, Trace};
use crate::document::brief;
use crate::stage::ink_of;

/// The latest probes that are plotted.
pub const MOST_PLOTS: usize = 4;

pub fn draw(area: Rect, scene: &Scene, activity: &Activity, now: f64) -> Vec<Panel> {
    let window = scene.playback.unwrap_or_default().window;
    let time = Axis::new("time", "ms", [now.max(window) - window, now.max(window)]).scrolling();
    let height = ((area.height() - 45.0) / (activity.traces.len() as f64 + 1.4)).floor();
    let top = |row: usize| area.top + row as f64 * height;
    let probes = activity.traces.iter().enumerate().map(|(row, (probe, trace))| {
        curves(
            Rect { top: top(row), bottom: top(row + 1), ..area },
            time.hidden(),
            scene,
            probe,
            trace,
        )
    });
    let rest = Rect { top: top(activity.traces.len()), ..area };
    Vec::from_iter(probes).into_iter().chain([raster(rest, time, scene, activity)]).collect()
}

fn raster(area: Rect, time: Axis, scene: &Scene, activity: &Activity) -> Panel {
    // A band grows more slowly than its population, so that a lone neuron is not lost.
    let sizes = Vec::from_iter(activity.populations.iter().map(|(_, past)| f64::from(past.kept)));
    let largest = sizes.iter().copied().fold(1.0, f64::max);
    let heights =
        Vec::from_iter(sizes.iter().map(|size| (size * largest).sqrt().max(largest / 3.0)));
    let rows = Axis::new("spikes", "", [heights.iter().sum::<f64>().max(1.0), 0.0]);
    let mut panel = Panel::plot(area, time, rows);
    let ([start, end], mut first, mut names) = (panel.x.range, 0.0, Vec::new());
    for (index, ((_, past), height)) in activity.populations.iter().zip(heights).enumerate() {
        let name = &scene.populations[index].name;
        if index % 2 == 1 {
            panel.rectangle([start, first], [end, first + height], Ink::Grid).opacity(0.4);
        }
        let middle = first + height / 2.0;
        if names.last().is_none_or(|&(last, _)| (middle - last) * panel.scale()[1] >= 12.0) {
            names.push((middle, abbreviated(name)));
        }
        let row = |member: u32| first + (f64::from(member) + 0.5) * height / sizes[index];
        let shown = past.spikes.iter().filter(|spike| spike.0 >= start);
        panel
            .raster(shown.map(|&(time, member)| [time, row(member)]), ink_of(scene, index))
            .named(brief(name));
        first += height;
    }
    panel.y = panel.y.clone().named(names);
    panel
}

/// What fits beside the axis. A last letter or number often tells populations apart.
fn abbreviated(name: &str) -> String {
    let tag =
        name.rsplit_once(' ').map(|words| words.1).filter(|tag| tag.len() <= 2).unwrap_or_default();
    let shortened = (0..=name.chars().count().min(10))
        .rev()
        .map(|kept| format!("{}.{tag}", String::from_iter(name.chars().take(kept))));
    std::iter::once(brief(name))
        .chain(shortened)
        .find(|text| text_width(text, false) <= 43.0)
        .unwrap_or_default()
}

fn curves(area: Rect, time: Axis, scene: &Scene, probe: &Probe, trace: &Trace) -> Panel {
    let (unit, ink, level, mut range) = match probe {
        Probe::Voltage { population, variable, .. }
            if variable.as_deref().is_none_or(|name| name == "v") =>
        {
            let model =
                scene.populations.iter().find(|one| one.name == *population).map(|one| &one.model);
            let level = model.and_then(|model| model.spike_level()?.shared());
            // A neuron that is meant never to fire has its threshold far away.
            let level = level.filter(|level| level.abs() < 200.0);
            (
                "mV",
                Ink::Voltage,
                level,
                level.map_or([f64::MAX, f64::MIN], |level| [level - 20.0, level]),
            )
        }
        Probe::Voltage { variable, .. } => {
            (if variable.as_deref() == Some("w") { "nA" } else { "" }, Ink::Weight, None, [0.0; 2])
        }
        Probe::Rate { .. } => ("Hz", Ink::Current, None, [0.0, 10.0]),
        Probe::Weight { projection, .. } => {
            let watched = scene.projections.iter().find(|one| one.id.as_ref() == Some(projection));
            (watched.map_or("", |one| one.synapse.unit()), Ink::Weight, None, [0.0; 2])
        }
    };
    for &value in trace.iter().flat_map(|sample| &sample.1) {
        range = [range[0].min(value.into()), range[1].max(value.into())];
    }
    // Round ends hold still while the curves move.
    let [low, high] = if range[0] < range[1] { range } else { [0.0, 1.0] };
    let step = 10f64.powf((high - low).log10().floor()) / 2.0;
    let range = [(low / step).floor() * step, (high / step + 0.01).ceil() * step];
    let mut panel = Panel::plot(area, time, Axis::new(&brief(probe.name()), unit, range));
    level.into_iter().for_each(|level| _ = panel.level(level, Ink::Threshold).dashed());
    let columns = trace.back().map_or(0, |sample| sample.1.len());
    for column in 0..columns {
        let points = trace
            .iter()
            .filter_map(|(time, values)| Some([*time, f64::from(*values.get(column)?)]));
        let name = if columns > 1 {
            format!("{} {column}", brief(probe.name()))
        } else {
            brief(probe.name())
        };
        panel
            .line(points, ink)
            .named(name)
            .width(if columns > 1 { 1.0 } else { 1.6 })
            .opacity((2.0 / (columns as f64).sqrt()).min(1.0));
    }
    panel
}
