use snn_core::random::Stream;
use snn_figures::{Control, Parameter, Phase, Pointer, Tier, Value, describe, names};
use snn_plot::paint::{Primitive, paint};
use snn_plot::{Backdrop, Geometry, Picture, Rect, Theme};

use crate::lab::Lab;

/// The picture's width on a phone, at both sides of the change of layout, and on a desktop.
const WIDTHS: [f64; 4] = [346.0, 559.0, 560.0, 834.0];

fn extremes(parameter: &Parameter) -> Vec<Value> {
    match parameter.control {
        Control::Slider { min, max, .. } => vec![Value::Number(min), Value::Number(max)],
        Control::Toggle => vec![Value::Flag(false), Value::Flag(true)],
        Control::Choice { ref options } => {
            options.iter().map(|option| Value::Key(option.0.clone())).collect()
        }
        Control::Samples { min, max, fewest, most } => {
            vec![Value::Samples(vec![min; fewest]), Value::Samples(vec![max; most])]
        }
    }
}

fn resize(lab: &mut Lab, name: &str, width: f64) {
    lab.request.size =
        [width, describe(name).unwrap().about.heights[usize::from(width < 560.0)].into()];
}

/// Runs for as long as a reader watches in `seconds`.
fn watch(lab: &mut Lab, name: &str, seconds: f64) {
    lab.run(describe(name).unwrap().about.clock.map_or(0.0, |clock| clock.speed * 1e3 * seconds));
}

fn assert_legible(lab: &mut Lab, name: &str) {
    let (picture, _) = lab.frame();
    let context = format!("{name} at {:?} with {:?}", lab.request.size, lab.request.setup.values);
    let canvas = Rect::sized(lab.request.size[0], lab.request.size[1]).inset(-0.5);
    let mut texts: Vec<(String, Rect)> = Vec::new();
    for primitive in paint(&picture, Theme::Light, 1.0) {
        let Primitive::Text { text, bounds, .. } = primitive else { continue };
        assert_eq!(
            bounds.within(&canvas).centre().map(f64::round),
            bounds.centre().map(f64::round),
            "“{text}” is clipped in {context}"
        );
        let covered = texts.iter().find(|other| other.1.inset(0.5).overlaps(&bounds));
        assert!(covered.is_none(), "“{text}” covers {covered:?} in {context}");
        texts.push((text, bounds));
    }
    for panel in picture.panels.iter().filter(|panel| panel.backdrop == Backdrop::Plot) {
        let frame = panel.frame();
        assert!(
            frame.height() >= 18.0 && frame.width() >= 60.0,
            "{} is cramped in {context}",
            panel.y.title()
        );
        assert!(
            !panel.x.quantity.is_empty() && !panel.y.quantity.is_empty(),
            "an axis has no name in {context}"
        );
    }
    assert!(has_data(&picture), "nothing is drawn in {context}");
}

fn has_data(picture: &Picture) -> bool {
    picture.panels.iter().flat_map(|panel| &panel.marks).any(|mark| {
        let is_area = matches!(mark.geometry, Geometry::Bitmap { .. } | Geometry::Band(_));
        is_area || mark.geometry.points().len() > 2 || !mark.name.is_empty()
    })
}

#[test]
fn parameters_are_well_declared() {
    for name in names() {
        let parameters = describe(name).unwrap().parameters;
        assert!(parameters.iter().filter(|one| one.tier == Tier::Main).count() <= 4, "{name}");
        for parameter in parameters {
            parameter.check(&parameter.default).unwrap();
            assert!(!["figure", "seed", "t", "v"].contains(&parameter.name), "links use that name");
        }
    }
}

#[test]
fn no_text_overlaps_or_is_clipped_at_any_width() {
    for name in names() {
        let mut lab = Lab::open(name, "");
        for width in WIDTHS {
            resize(&mut lab, name, width);
            watch(&mut lab, name, 0.3);
            assert_legible(&mut lab, name);
        }
    }
}

#[test]
fn controls_at_their_ends_and_stray_gestures_break_nothing() {
    for name in names() {
        let parameters = describe(name).unwrap().parameters;
        let mut stream = Stream::new(1, &[name]);
        let mut lab = Lab::open(name, "");
        // Each end alone, and then ends together.
        let mut trials: Vec<Vec<(&str, Value)>> = Vec::new();
        for parameter in &parameters {
            trials
                .extend(extremes(parameter).into_iter().map(|value| vec![(parameter.name, value)]));
        }
        for _ in 0..6 {
            let any_end = |parameter: &Parameter| {
                let mut ends = extremes(parameter);
                (parameter.name, ends.swap_remove(stream.below(ends.len() as u32) as usize))
            };
            trials.push(parameters.iter().map(any_end).collect());
        }
        for (trial, values) in trials.into_iter().enumerate() {
            lab.request.setup.values =
                values.into_iter().map(|(name, value)| (name.into(), value)).collect();
            lab.request.pinned = trial % 3 > 0;
            resize(&mut lab, name, WIDTHS[trial % 2 * 3]);
            watch(&mut lab, name, 0.2);
            assert_legible(&mut lab, name);

            let size = lab.request.size;
            let mut anywhere = || size.map(|side| stream.between(-0.1, 1.1) * side);
            for _ in 0..3 {
                let phases = [Phase::Hover, Phase::Press, Phase::Drag, Phase::Release];
                lab.request.pointers.extend(phases.map(|phase| Pointer { phase, at: anywhere() }));
            }
            lab.request.hover = Some(anywhere());
            lab.frame();
            lab.request.hover = None;
        }
    }
}

#[test]
fn playback_speed_does_not_change_a_run() {
    for name in names() {
        let Some(clock) = describe(name).unwrap().about.clock else { continue };
        let (mut slow, mut fast) = (Lab::open(name, ""), Lab::open(name, ""));
        for _ in 0..16 {
            slow.run(clock.step * 0.75);
        }
        fast.run(clock.step * 12.0);
        assert_eq!(slow.picture().to_csv().unwrap(), fast.picture().to_csv().unwrap(), "{name}");
    }
}

#[test]
fn the_seed_matters_exactly_where_a_figure_says_so() {
    for name in names() {
        let differs = Lab::seeded(name, "", 1).picture() != Lab::seeded(name, "", 2).picture();
        assert_eq!(differs, describe(name).unwrap().about.is_random, "{name}");
    }
}

#[test]
fn the_front_page_is_alive_and_answers_the_pointer() {
    let flashes = |lab: &Lab| {
        let marks = &lab.picture().panels[0].marks;
        marks.iter().filter(|mark| matches!(mark.geometry, Geometry::Glows(_))).count()
    };
    let mut lab = Lab::open("front", "");
    for _ in 0..20 {
        assert!((1..60).contains(&flashes(lab.run(500.0))));
    }
    let before = flashes(&lab);
    assert!(flashes(lab.drag(0, &[[0.5, 0.5]])) >= before + 4);
}

#[test]
fn a_figure_that_is_a_scene_opens_in_the_sandbox_and_runs() {
    for name in names().filter(|name| describe(name).unwrap().is_scene) {
        let link = snn_sandbox::link::write(&Lab::open(name, "").session.scene().unwrap()).unwrap();
        let scene = snn_sandbox::link::read(&link).expect(name);
        let run = snn_core::Network::new(scene).unwrap().step(100.0).unwrap();
        let moves = |probe: &snn_core::network::Samples| {
            probe.values.iter().any(|&value| value != probe.values[0])
        };
        assert!(!run.times.is_empty() || run.probes.iter().any(moves), "{name}");
    }
}

#[test]
fn every_figure_has_a_table_of_its_data() {
    for name in names() {
        let mut lab = Lab::open(name, "");
        watch(&mut lab, name, 0.1);
        let listings = lab.picture().listings();
        assert!(!listings.is_empty(), "{name}");
        assert!(
            listings.iter().all(|one| one.rows.iter().all(|row| row.len() == one.columns.len()))
        );
    }
}
