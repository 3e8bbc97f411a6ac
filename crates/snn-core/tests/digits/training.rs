use snn_core::DigitClassifier;
use snn_core::digits::sdnn::{Stage, Training, errand};
use snn_core::digits::{Dataset, Options, PIXELS, Variant};

use crate::{shapes, small};

#[test]
fn every_variant_labels_fresh_shapes_and_survives_saving() {
    use Variant::*;
    let test = shapes(60, 2);
    for variant in [Standard, GlobalPooling, SpikesOnly, Layer1, Shuffled, Untrained, Pixels] {
        let mut classifier = DigitClassifier::new(Options { variant, ..small() }).unwrap();
        classifier.train(shapes(300, 1)).unwrap();
        let answers = classifier.decode(test.images().as_flattened()).unwrap();
        let right = answers.iter().zip(test.labels()).filter(|(a, b)| a == b).count();
        assert!(right >= 50, "{variant:?} got {right} of 60");
        let mut loaded = DigitClassifier::load(&classifier.save().unwrap()).unwrap();
        assert_eq!(loaded.decode(test.images().as_flattened()).unwrap(), answers);
    }
}

#[test]
fn the_layers_learn_without_the_labels() {
    let set = shapes(30, 1);
    let relabelled =
        Dataset::new(set.images().concat(), (0..30).map(|index| index / 15).collect()).unwrap();
    let [first, second] = [set, relabelled].map(|set| {
        let mut training = Training::new(small(), set).unwrap();
        training.run();
        (training.curves().clone(), training.snapshot().preferred_image(1, 0))
    });
    assert_eq!(first, second);
    // The mean of w (1 - w) for weights of 0.8 ± 0.05.
    assert!(first.0.iter().all(|curve| (curve[0][1] - 0.1575).abs() < 0.003));
}

#[test]
fn errands_change_nothing_whether_late_lost_repeated_or_foreign() {
    let at_features = |seed| {
        let mut training = Training::new(Options { seed, ..small() }, shapes(2600, 1)).unwrap();
        while training.stage() != Stage::Features {
            training.step();
        }
        training
    };
    let mut alone = at_features(1);
    let mut helped = alone.clone();
    let results = Vec::from_iter(
        std::iter::from_fn(|| helped.errand()).map(|one| errand::work(&one).unwrap()),
    );
    assert_eq!(results.len(), 4);
    helped.accept(&errand::work(&at_features(2).errand().unwrap()).unwrap());
    assert_eq!(helped.progress(), 0.0);
    for at in [2, 0, 2] {
        helped.accept(&results[at]);
    }
    assert_eq!(helped.progress(), 1000.0 / 2600.0);
    (0..700).for_each(|_| helped.step());
    helped.accept(&results[3]);
    helped.run();
    helped.accept(&results[1]);
    alone.run();
    assert!(helped.classifier().unwrap().save() == alone.classifier().unwrap().save());
}

#[test]
fn bad_input_is_named_and_loses_nothing() {
    let mut classifier = DigitClassifier::new(small()).unwrap();
    assert!(classifier.decode(&[0; PIXELS]).unwrap_err().problem.contains("not been trained"));
    classifier.train(shapes(3, 1)).unwrap();
    let saved = classifier.save().unwrap();
    let errors = [
        (classifier.train(shapes(1, 1)).err(), "got 1 different labels"),
        (classifier.train(Dataset::default()).err(), "got 0 different labels"),
        (classifier.decode(&[0; 785]).err(), "got 785 pixels"),
        (Dataset::new(vec![0; PIXELS], vec![1, 2]).err(), "got 2 labels for 1 images"),
        (Dataset::check_pixels(300_001 * PIXELS).err(), "the limit is 300000"),
        (DigitClassifier::new(Options { maps: (32, 100), ..small() }).err(), "a multiple of 32"),
    ];
    for (error, words) in errors {
        assert!(error.as_ref().is_some_and(|error| error.problem.contains(words)), "{error:?}");
    }
    assert!(classifier.save().unwrap() == saved);
}

#[test]
fn blank_and_solid_images_give_a_model_that_loads() {
    for ink in [0, 255] {
        let mut classifier = DigitClassifier::new(small()).unwrap();
        classifier.train(Dataset::new(vec![ink; 3 * PIXELS], vec![4, 4, 9]).unwrap()).unwrap();
        let mut loaded = DigitClassifier::load(&classifier.save().unwrap()).unwrap();
        assert_eq!(loaded.decode(&[ink; PIXELS]).unwrap(), [4]);
    }
}
