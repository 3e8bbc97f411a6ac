//! The probes' curves and the raster, under the stage.

use snn_core::Scene;
use snn_core::scene::Probe;
use snn_plot::{Axis, Ink, Panel, Rect};

use crate::activity::{Activity, Trace};
use crate::document::brief;
use crate::stage::ink_of;

/// The latest probes that are plotted.
pub const MOST_PLOTS: usize = 4;

pub fn draw(area: Rect, scene: &Scene, activity: &Activity, now: f64) -> Vec<Panel> {
    let window = scene.playback.unwrap_or_default().window;
    let time = Axis::new("time", "ms", [now.max(window) - window, now.max(window)]).scrolling();
    let height = ((area.height() - 45.0) / (activity.traces.len() as f64 + 1.1)).floor();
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
    let rows: u32 = activity.populations.iter().map(|(_, past)| past.kept).sum();
    let mut panel = Panel::plot(
        area,
        time,
        Axis::counting("spikes, in the scene’s order", rows.max(1) as usize).reversed().hidden(),
    );
    let mut first = 0.0;
    for (index, (_, past)) in activity.populations.iter().enumerate() {
        let last = first + f64::from(past.kept);
        if index % 2 == 1 {
            panel
                .rectangle(
                    [panel.x.range[0], first - 0.5],
                    [panel.x.range[1], last - 0.5],
                    Ink::Grid,
                )
                .opacity(0.4);
        }
        let shown = past.spikes.iter().filter(|spike| spike.0 >= panel.x.range[0]);
        let events = Vec::from_iter(shown.map(|&(time, member)| [time, first + f64::from(member)]));
        panel.raster(events, ink_of(scene, index)).named(brief(&scene.populations[index].name));
        first = last;
    }
    panel
}

fn curves(area: Rect, time: Axis, scene: &Scene, probe: &Probe, trace: &Trace) -> Panel {
    let (unit, ink, level, mut range) = match probe {
        Probe::Voltage { population, variable, .. }
            if variable.as_deref().is_none_or(|name| name == "v") =>
        {
            let model =
                scene.populations.iter().find(|one| one.name == *population).map(|one| &one.model);
            let level = model.and_then(|model| model.spike_level()?.shared());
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
