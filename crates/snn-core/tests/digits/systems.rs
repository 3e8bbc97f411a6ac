use snn_core::DigitClassifier;
use snn_core::digits::{Classifier, Cost, Dataset, Options, PIXELS, System, Training, Vote};
use snn_core::random::Stream;

use crate::shapes;

fn small() -> [Options; 6] {
    let of = |system, size| Options { size, passes: Some(1), ..Options::of(system) };
    [
        of(System::Dendritic, Some(12)),
        of(System::Tempotron, Some(3)),
        of(System::Querlioz, Some(50)),
        of(System::Dbn, Some(70)),
        of(System::DiehlCook, Some(50)),
        of(System::ConvertedCnn, None),
    ]
}

fn trained(options: Options, data: Dataset) -> DigitClassifier {
    let mut classifier = DigitClassifier::new(options).unwrap();
    classifier.train(data).unwrap();
    classifier
}

#[test]
fn every_system_learns_with_spikes_in_any_order_and_survives_saving() {
    let test = shapes(90, 2);
    for options in small() {
        let mut classifier = trained(Options { passes: Some(3), ..options }, shapes(600, 1));
        let answers = classifier.decode(test.images().as_flattened()).unwrap();
        let right = answers.iter().zip(test.labels()).filter(|(a, b)| a == b).count();
        assert!(right >= 60, "{options:?} got {right} of 90");
        let cost = classifier.cost();
        assert!(cost.spikes > 10.0 && cost.synaptic_operations > cost.spikes, "{cost:?}");
        let saved = classifier.save().unwrap();
        let mut loaded = DigitClassifier::load(&saved).unwrap();
        assert!(loaded.save().unwrap() == saved);
        assert_eq!(loaded.decode(test.images()[40..].as_flattened()).unwrap(), answers[40..]);
    }
}

#[test]
fn blank_and_solid_images_give_finite_scores() {
    for (options, ink) in small()
        .into_iter()
        .zip([0, 255].into_iter().cycle())
        .chain(small().into_iter().zip([255, 0].into_iter().cycle()))
    {
        let options = Options { size: options.size.map(|_| 1), ..options };
        let saved =
            trained(options, Dataset::new(vec![ink; 2 * PIXELS], vec![4, 9]).unwrap()).save();
        let scores = Classifier::load("model", &saved.unwrap())
            .unwrap()
            .scores(&[255; PIXELS], &mut Cost::default());
        assert!(scores.len() == 2 && scores.iter().all(|score| score.is_finite()), "{options:?}");
    }
}

#[test]
fn templates_are_learned_without_the_labels() {
    use snn_core::digits::Network::Competition;
    let set = shapes(30, 1);
    let relabelled =
        Dataset::new(set.images().concat(), (0..30).map(|at| at / 15).collect()).unwrap();
    for options in [small()[2], small()[4]] {
        let [first, second] = [&set, &relabelled].map(|set| {
            let mut training = Training::new(options, set.clone()).unwrap();
            training.run();
            let Some(Classifier::Other(Competition(layer), _)) = training.classifier() else {
                panic!()
            };
            Vec::from_iter(layer.weights().of_neuron(7))
        });
        assert_eq!(first, second);
    }
}

#[test]
fn an_option_of_another_system_or_out_of_range_is_refused() {
    let [dendritic, .., converted] = small();
    for (options, message) in [
        (
            Options { size: Some(9), ..converted },
            "size: the system \"converted_cnn\" has no such option",
        ),
        (
            Options { maps: (32, 32), ..dendritic },
            "maps: the system \"dendritic\" has no such option",
        ),
        (
            Options { vote: Some(Vote::Label), ..dendritic },
            "vote: the system \"dendritic\" has no such option",
        ),
        (Options { size: Some(101), ..dendritic }, "size: got 101, but it must be from 1 to 100"),
        (Options { passes: Some(0), ..dendritic }, "passes: got 0, but it must be from 1 to 100"),
    ] {
        assert_eq!(DigitClassifier::new(options).unwrap_err().to_string(), message);
    }
}

/// The checksum is made to fit, so that the damage reaches the parts.
#[test]
fn a_damaged_model_is_refused_or_runs() {
    use std::io::Read;
    let stream = &mut Stream::new(1, &[]);
    for options in small() {
        let saved = trained(Options { size: options.size.map(|_| 1), ..options }, shapes(3, 1))
            .save()
            .unwrap();
        let mut body = Vec::new();
        flate2::read::DeflateDecoder::new(&saved[16..]).read_to_end(&mut body).unwrap();
        for trial in 0..60 {
            let (mut damaged, mut packed, mut sum) = (body.clone(), Vec::new(), flate2::Crc::new());
            let at =
                if trial < 40 { trial / 2 } else { body.len() - 1 - stream.below(24) as usize };
            damaged[at] = stream.below(256) as u8;
            flate2::read::DeflateEncoder::new(&damaged[..], flate2::Compression::fast())
                .read_to_end(&mut packed)
                .unwrap();
            sum.update(&packed);
            match DigitClassifier::load(&[&saved[..12], &sum.sum().to_le_bytes(), &packed].concat())
            {
                Ok(mut loaded) => assert_eq!(loaded.decode(&[200; PIXELS]).unwrap().len(), 1),
                Err(error) => assert!(error.problem.contains("damaged")),
            }
        }
    }
}

/// They were saved from 600 shapes, and must never be made anew.
#[test]
fn files_of_version_2_open_and_read_as_they_did() {
    let test = shapes(90, 2);
    for options in small() {
        let name = format!("{:?}", options.system).to_lowercase();
        let path = format!("{}/tests/digits/version_2/{name}.snn", env!("CARGO_MANIFEST_DIR"));
        let answers = DigitClassifier::load(&std::fs::read(path).unwrap())
            .unwrap()
            .decode(test.images().as_flattened())
            .unwrap();
        assert!(
            answers.iter().zip(test.labels()).filter(|(a, b)| a == b).count() >= 60,
            "{options:?}"
        );
    }
}
