//! A drawn digit sweeps through a trained network.

use snn_core::digits::sdnn::{Classifier, POOLED, Response, STEPS, Spike};
use snn_core::digits::{PIXELS, SIDE};

use crate::kit::digits::sheet::{Sheet, grey_levels};
use crate::kit::digits::{pad, report};
use crate::prelude::*;

const MODEL: &str = "models/sdnn.snn";
const CLEAR: Action = Action::press("Clear");
const MAPS: Sheet = Sheet { side: POOLED, columns: 8, rows: 4 };

settings! {
    strokes: Vec<f64> = pad::strokes(&pad::THREE),
}

pub struct DrawDigit {
    classifier: Option<Classifier>,
    image: [u8; PIXELS],
    response: Response,
    /// After each step.
    scores: Vec<Vec<f32>>,
}

impl Figure for DrawDigit {
    type Settings = Settings;
    const ABOUT: About = About::still(
        [480, 1000],
        "A pad to draw a digit on. Its edges become spikes, these fire layer 1, layer 2’s potentials \
         build up, and a bar for each digit shows the read-out’s score.",
    )
    .moving(Pace::Loop(60.0), 0.02, 1.0, 30.0);

    fn start(settings: &Settings, _: u64) -> Result<Self> {
        Ok(Self {
            classifier: None,
            image: pad::image(&settings.strokes)?,
            response: Response::default(),
            scores: Vec::new(),
        })
    }

    fn retune(&mut self, settings: &Settings) -> Result<bool> {
        self.image = pad::image(&settings.strokes)?;
        self.read();
        Ok(true)
    }

    fn gesture(&mut self, settings: &mut Settings, gesture: &Gesture) -> Result<()> {
        pad::draw(&mut settings.strokes, gesture);
        Ok(())
    }

    fn actions(&self, _: &Settings) -> Vec<Action> {
        vec![CLEAR, Action::open("Open a model")]
    }

    fn press(&mut self, settings: &mut Settings, _: &str) -> Result<()> {
        settings.strokes.clear();
        Ok(())
    }

    fn wants(&self) -> Vec<String> {
        Vec::from_iter(self.classifier.is_none().then(|| MODEL.into()))
    }

    fn open(&mut self, _: &Settings, _: &str, files: &[File]) -> Result<()> {
        self.supply(files)
    }

    fn supply(&mut self, files: &[File]) -> Result<()> {
        let [file] = files else { return Err(snn_core::Error::new("files", "choose one model")) };
        self.classifier = Some(Classifier::load(&file.name, &file.bytes)?);
        self.read();
        Ok(())
    }

    fn picture(&self, settings: &Settings, view: &View) -> Picture {
        let step = (view.time as usize).min(STEPS - 1);
        let [pad, images, layers, scores] = if view.is_narrow() {
            let [pad, scores, images, layers] = view.area.rows([0.29, 0.15, 0.16, 0.4]);
            [pad, images, layers, scores]
        } else {
            let [left, images, layers] = view.area.columns([0.33, 0.18, 0.49]);
            let [pad, scores] = left.rows([0.6, 0.4]);
            [pad, images, layers, scores]
        };
        let [seen, input] =
            if view.is_narrow() { images.columns([0.5; 2]) } else { images.rows([0.5; 2]) };
        let [first, potentials] = layers.rows([0.5; 2]);

        let sheet = Sheet::single(SIDE);
        let mut seen = sheet.panels(seen, "centred");
        seen[1].heat(sheet.grid([grey_levels(&self.image)], 255.0), Ink::Text).named("pixel");
        let mut input = sheet.panels(input, "input spikes");
        for (map, name, ink) in [(0, "more ink", Ink::Excitation), (1, "less ink", Ink::Inhibition)]
        {
            let spikes = self.response.input.iter().filter(|spike| spike.map == map);
            input[1]
                .heat(sheet.grid([lit(spikes, SIDE, step)], 1.0), ink)
                .named(format!("input for {name}"));
        }
        let mut first = MAPS.panels(first, "layer 1: each map’s pooled spikes");
        let of_map =
            |map| lit(self.response.pooled.iter().filter(|spike| spike.map == map), POOLED, step);
        first[1].heat(MAPS.grid((0..32).map(of_map), 1.0), Ink::Weight).named("layer 1");

        let labels = self
            .classifier
            .as_ref()
            .map_or_else(|| (0..10).collect(), |known| known.classes().to_vec());
        let answer = self
            .scores
            .last()
            .and_then(|scores| scores.iter().zip(&labels).max_by(|a, b| a.0.total_cmp(b.0)));
        let title = answer.map_or("draw a digit here".into(), |(_, label)| {
            format!("draw here: it reads {label}")
        });
        let scores = report::scores(
            scores,
            "digit",
            &labels,
            self.scores.get(step).map_or(&[], Vec::as_slice),
        );
        let panels = [
            pad::panels(pad, &title, &settings.strokes),
            seen,
            input,
            first,
            self.potentials(potentials, step),
        ];
        Picture::new(panels.into_iter().flatten().chain([scores]))
            .readout("Answer", answer.map(|(_, &label)| f64::from(label)), 0, "")
            .readout("Input spikes", self.response.input.len() as f64, 0, "")
            .readout("Spikes of layer 1", self.response.first.len() as f64, 0, "")
    }
}

impl DrawDigit {
    fn read(&mut self) {
        if let Some(classifier) = &mut self.classifier {
            self.response = classifier.encoder.respond(&self.image).clone();
            let is_blank = self.response.input.is_empty();
            self.scores =
                if is_blank { Vec::new() } else { classifier.scores_by_step(&self.image) };
        }
    }

    fn potentials(&self, area: Rect, step: usize) -> [Panel; 2] {
        let [heading, mut panel] = MAPS.panels(area, "layer 2: potentials of its first 32 maps");
        if let Some(mut encoder) =
            self.classifier.as_ref().map(|classifier| classifier.encoder.clone())
        {
            let (potentials, maps) =
                (encoder.potentials(self.response.pooled_by(step)), encoder.maps(1));
            let images =
                (0..maps).map(|map| potentials[map..].iter().step_by(maps).copied().collect());
            panel.heat(MAPS.grid(images, 10.0), Ink::Voltage).named("potential");
        }
        [heading, panel]
    }
}

/// A spike is at full ink when it is fired, and then fades a little.
fn lit<'a>(spikes: impl Iterator<Item = &'a Spike>, side: usize, step: usize) -> Vec<f32> {
    let mut image = vec![0.0; side * side];
    for spike in spikes {
        if let Some(age) = step.checked_sub(spike.step.into()) {
            image[usize::from(spike.y) * side + usize::from(spike.x)] =
                (1.0 - 0.1 * age as f32).max(0.65);
        }
    }
    image
}
