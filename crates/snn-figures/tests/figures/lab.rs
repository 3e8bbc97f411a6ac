//! Runs a figure as the page does, and checks what a lesson says about it.

use snn_figures::{File, Frame, Phase, Pointer, Request, Session, Setup, describe};
use snn_plot::{Geometry, Picture, Point};

pub struct Lab {
    name: String,
    pub session: Session,
    pub request: Request,
}

impl Lab {
    /// `settings` is written as in a link: `weight=3&delay=2`.
    pub fn open(name: &str, settings: &str) -> Self {
        Self::seeded(name, settings, 1)
    }

    pub fn seeded(name: &str, settings: &str, seed: u32) -> Self {
        let size = [800.0, describe(name).unwrap().about.heights[0].into()];
        let mut request = Request {
            size,
            ratio: 1.0,
            setup: Setup { seed, ..Setup::default() },
            ..Request::default()
        };
        write(name, settings, &mut request.setup);
        let session = Session::open(name, &request.setup, None).unwrap();
        let mut lab = Self { name: name.into(), session, request };
        lab.frame();
        lab
    }

    pub fn frame(&mut self) -> (Picture, Frame) {
        let result = self.session.frame(&self.request, &mut || true);
        let (picture, frame) =
            result.unwrap_or_else(|error| panic!("{}: {error} with {:?}", self.name, self.request));
        self.request.setup.values.extend(frame.edits.clone());
        (self.request.elapsed, self.request.restart) = (0.0, false);
        self.request.pointers.clear();
        self.request.pressed = None;
        if frame.wants.is_empty() {
            return (picture, frame);
        }
        let read = |name: String| {
            let path = format!("{}/../../www/public/{name}", env!("CARGO_MANIFEST_DIR"));
            File {
                bytes: stand_in(&name).unwrap_or_else(|| std::fs::read(path).expect(&name)),
                name,
            }
        };
        self.session.supply(&Vec::from_iter(frame.wants.into_iter().map(read))).unwrap();
        self.frame()
    }

    /// Presses one of the figure's own buttons, and returns its refusal.
    pub fn press(&mut self, label: &str) -> Option<String> {
        self.request.pressed = Some(label.into());
        self.frame().1.refusal
    }

    pub fn set(&mut self, settings: &str) -> &mut Self {
        write(&self.name, settings, &mut self.request.setup);
        self.run(0.0)
    }

    pub fn run(&mut self, ms: f64) -> &mut Self {
        self.request.elapsed = ms;
        self.frame();
        self
    }

    /// Runs a job to its end.
    pub fn finish(&mut self) -> &mut Self {
        self.run(1e12)
    }

    /// Presses at the first point of a panel, drags through the others, and lets go.
    pub fn drag(&mut self, panel: usize, path: &[Point]) -> &mut Self {
        let panel = &self.picture().panels[panel];
        let pointer = |phase, point: &Point| Pointer { phase, at: panel.to_pixel(*point) };
        self.request.pointers.push(pointer(Phase::Press, &path[0]));
        self.request.pointers.extend(path[1..].iter().map(|point| pointer(Phase::Drag, point)));
        self.request.pointers.push(pointer(Phase::Release, &path[path.len() - 1]));
        self.run(0.0)
    }

    pub fn picture(&self) -> Picture {
        self.session.picture().unwrap()
    }

    #[track_caller]
    pub fn value(&self, readout: &str) -> f64 {
        self.picture().value(readout).expect(readout)
    }

    #[track_caller]
    pub fn points(&self, mark: &str) -> Vec<Point> {
        self.picture().mark(mark).expect(mark).geometry.points().to_vec()
    }

    /// The values of a heat map.
    #[track_caller]
    pub fn cells(&self, mark: &str) -> Vec<f32> {
        match &self.picture().mark(mark).expect(mark).geometry {
            Geometry::Heat(grid) => grid.values.clone(),
            _ => panic!("{mark} is not a heat map"),
        }
    }

    /// The x of each point of a mark.
    #[track_caller]
    pub fn times(&self, mark: &str) -> Vec<f64> {
        self.points(mark).iter().map(|point| point[0]).collect()
    }

    /// A curve's value at its last sample up to `x`.
    #[track_caller]
    pub fn at(&self, mark: &str, x: f64) -> f64 {
        self.points(mark).iter().rfind(|point| point[0] <= x + 1e-6).expect(mark)[1]
    }
}

/// MNIST is not in the repository. In its place each label has a bar of its own.
fn stand_in(path: &str) -> Option<Vec<u8>> {
    let labels = (0..50).map(|image| image % 10);
    let bar =
        |label: u8| (0..784).map(move |pixel| 255 * u8::from(pixel / 56 == 2 + u32::from(label)));
    path.starts_with("mnist/").then(|| match path.contains("labels") {
        true => [0, 0, 8, 1, 0, 0, 0, 50].into_iter().chain(labels).collect(),
        false => [0, 0, 8, 3, 0, 0, 0, 50, 0, 0, 0, 28, 0, 0, 0, 28]
            .into_iter()
            .chain(labels.flat_map(bar))
            .collect(),
    })
}

fn write(figure: &str, settings: &str, setup: &mut Setup) {
    let description = describe(figure).unwrap();
    for (name, text) in settings.split('&').filter_map(|pair| pair.split_once('=')) {
        setup.values.insert(name.into(), description.parameter(name).unwrap().parse(text).unwrap());
    }
}

/// A lesson's source, with each run of white space as one space.
pub struct Lesson(String);

impl Lesson {
    pub fn read(path: &str) -> Self {
        let path = format!("{}/../../www/lessons/{path}.md", env!("CARGO_MANIFEST_DIR"));
        Self(Vec::from_iter(std::fs::read_to_string(path).unwrap().split_whitespace()).join(" "))
    }

    /// `phrase` holds numbers that the test has just computed.
    #[track_caller]
    pub fn says(&self, phrase: String) {
        assert!(
            self.0.contains(&phrase.replace('-', "−")) || self.0.contains(&phrase),
            "the lesson does not say “{phrase}”"
        );
    }
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}
