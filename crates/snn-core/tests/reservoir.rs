//! The forecaster, the reader of its files, and the way from a sound to a word.

#![cfg(test)]

use proptest::prelude::*;
use snn_core::random::Stream;
use snn_core::recording::{History, Table};
use snn_core::reservoir::{ForecasterOptions, series};
use snn_core::speech::{Listener, Sound, Word, vowel};
use snn_core::{Forecaster, Result};

fn trained(past: &[f64], horizon: u32) -> Forecaster {
    let mut forecaster =
        Forecaster::new(ForecasterOptions { horizon, neurons: 100, ..Default::default() }).unwrap();
    forecaster.train(past).unwrap();
    forecaster
}

#[test]
fn the_series_have_their_known_ranges() {
    let range = |values: Vec<f64>| {
        [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).unwrap())
    };
    let ([low, high], [left, right]) =
        (range(series::mackey_glass(5000)), range(series::lorenz(5000)));
    assert!((low - 0.42).abs() < 0.01 && (high - 1.32).abs() < 0.01);
    assert!((-19.7..-17.0).contains(&left) && (17.0..19.7).contains(&right));
}

#[test]
fn a_sine_is_forecast_in_any_unit_and_noise_is_not() {
    let sine = Vec::from_iter((0..1200).map(|at| 1e9 + 1e3 * libm::sin(f64::from(at) / 5.0)));
    let mut stream = Stream::new(1, &[]);
    let noise = Vec::from_iter((0..1200).map(|_| stream.normal()));
    for (all, errors) in [(sine, 0.0..0.05), (noise, 0.97..1.15)] {
        let (past, later) = all.split_at(900);
        for forecasts in [
            trained(past, 7).decode(later).unwrap(),
            series::linear_forecasts(&all, 900, 7).unwrap(),
        ] {
            let error = series::nrmse(&forecasts, later, 7).unwrap();
            assert!(errors.contains(&error), "{error}");
        }
    }
    assert_eq!(trained(&[4.0; 30], 1).generate(3).unwrap(), [4.0; 3]);
}

#[test]
fn bad_input_is_named_and_loses_nothing() {
    let mut forecaster = trained(&series::lorenz(100), 5);
    let expected = forecaster.clone().decode(&[1.0]).unwrap();
    assert!(forecaster.train(&[1.0; 24]).unwrap_err().problem.contains("from 25 to 50000"));
    assert_eq!(forecaster.decode(&[1.0, f64::INFINITY]).unwrap_err().field, "series[1]");
    forecaster.generate(20).unwrap();
    assert_eq!(forecaster.decode(&[1.0]).unwrap(), expected);
}

fn read(text: &str) -> Result<Vec<f64>> {
    let table = Table::read("file", text.as_bytes())?;
    let (time, value) = History::guess(&table);
    History::read(&table, time, value).map(|history| history.values)
}

#[test]
fn dates_as_people_write_them_give_one_series_with_its_gap() {
    for dates in [
        "2023-12-30|2023-12-31|2024-01-01|2024-01-03",
        "30/12/2023|31/12/2023|1/1/2024|3/1/2024",
        "12/30/23|12/31/23|01/01/24|01/03/24",
        "30.12.2023|31.12.2023|01.01.2024|03.01.2024",
        "30-Dec-23|31-Dec-23|01-Jan-24|03-Jan-24",
        "Sat, Dec 30th, 2023|Sun, Dec 31st, 2023|Mon, Jan 1st, 2024|Wed, Jan 3rd, 2024",
        "30 December 2023|31 December 2023|1 January 2024|3 January 2024",
        "20231230|20231231|20240101|20240103",
        "2023-11|2023-12|2024-01|2024-03",
        "Nov 2023|Dec 2023|Jan 2024|Mar 2024",
        "01/11/2023|01/12/2023|01/01/2024|01/03/2024",
        "11/01/2023|12/01/2023|01/01/2024|03/01/2024",
        "2023 Q3|2023 Q4|2024 Q1|2024 Q3",
        "2023-12-31 22:00|2023-12-31 23:00|2024-01-01 00:00|2024-01-01 02:00",
        "12/31/2023 11:00 AM|12/31/2023 12:00 PM|12/31/2023 1:00 PM|12/31/2023 3:00 PM",
        "2023-10-29T01:00+02:00|2023-10-29T02:00+02:00|2023-10-29T02:00+01:00|2023-10-29T03:00Z",
        "09:59:59.0|09:59:59.5|10:00:00.0|10:00:01.0",
        "1999|2000|2001|2003",
        "1999.5|1999.75|2000.0|2000.5",
    ] {
        let mut rows = Vec::from_iter(
            dates.split('|').zip([5, 6, 7, 9]).map(|(date, value)| format!("\"{date}\",{value}")),
        );
        for _ in 0..2 {
            assert_eq!(
                read(&format!("when,level\n{}", rows.join("\n"))),
                Ok(vec![5.0, 6.0, 7.0, 7.0, 9.0]),
                "{dates}"
            );
            rows.reverse();
        }
    }
    assert_eq!(read("year,month,level\n2020,11,5\n2020,12,\n2021,1,3"), Ok(vec![5.0, 5.0, 3.0]));
}

#[test]
fn an_unclear_series_is_refused_with_its_cause() {
    for (text, words) in [
        ("date,x\n01/02/2024,1\n03/01/2024,2\n02/03/2024,3", "the day or the month first"),
        ("date,x\n2024-01-01,1\n2024-01-01,2", "line 3: an earlier row has the same time"),
        (
            "date,x\n2024-01-01,1\n2024-01-02,2\n2024-01-03,2\n2224-01-02,2",
            "line 4: here the series passes its limit",
        ),
        ("date,x\n2024-01-01,1\n,2", "line 3: it has a value but no time"),
        ("date,x\nsoon,1\nlater,2", "“soon” in date is not a number or a date"),
        (
            "date,x\n2024-01-01,ca. 1\n2024-01-02,2\n2024-01-03,2",
            "line 2: “ca. 1” in x is not a number",
        ),
        ("level\n1,5\n3,25\n2,5", "decimal commas"),
    ] {
        let message = read(text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_tone_lights_its_band_whatever_the_rate_or_the_loudness() {
    let word = |rate: f64, gain: f64| {
        // The second half has a tone that would fold onto 1,000 Hz at 8,000 samples a second.
        let tone = |hertz: f64, time: f64| libm::sin(std::f64::consts::TAU * hertz * time);
        let sample = |time: f64| {
            tone(if time < 0.2 { 300.0 } else { 2500.0 }, time)
                + f64::from(rate > 2e4) * 0.1 * tone(7000.0, time)
        };
        Word::hear(
            &Sound::new(
                (0..(0.4 * rate) as u32)
                    .map(|at| (gain * sample(f64::from(at) / rate)) as f32)
                    .collect(),
                rate,
            )
            .unwrap(),
        )
        .unwrap()
    };
    let (plain, other) = (word(8000.0, 0.5), word(44_100.0, 0.01));
    for word in [&plain, &other] {
        // On the mel scale, 300 Hz is in band 2 and 2,500 Hz in band 16.
        assert!(word.0[8][2] > word.0[24][2] + 1.0 && word.0[24][16] > word.0[8][16] + 1.0);
    }
    assert!(
        (0..20).all(|band| (plain.0[8][band] - other.0[8][band]).abs() < 0.3),
        "{:?} {:?}",
        plain.0[8],
        other.0[8]
    );
    assert!(
        Word::hear(&Sound::new(vec![0.0; 900], 8000.0).unwrap())
            .unwrap_err()
            .problem
            .contains("silent")
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_forecast_depends_on_the_past_alone_however_it_is_cut(cut in 1usize..99, future in -1e3..1e3f64) {
        let all = series::mackey_glass(400);
        let mut changed = all.clone();
        changed[300 + cut..].fill(future);
        let mut forecaster = trained(&all[..300], 5);
        let whole = forecaster.clone().decode(&all[300..]).unwrap();
        prop_assert_eq!(&forecaster.clone().decode(&changed[300..]).unwrap()[..cut], &whole[..cut]);
        let pieces = [&all[300..][..cut], &all[300 + cut..]].map(|piece| forecaster.decode(piece).unwrap());
        prop_assert_eq!(pieces.concat(), whole);
        let [first, second] = [all, changed].map(|all| series::linear_forecasts(&all, 300, 5).unwrap());
        prop_assert_eq!(&first[..cut], &second[..cut]);
    }

    #[test]
    fn the_listener_finds_each_word_and_no_click(slice in 1usize..5000, seed in 0u64..100, hiss in 0.0..0.004f64) {
        let (mut stream, mut room, mut lengths) = (Stream::new(seed, &[]), vec![0.0; 8000], Vec::new());
        room[3000] = 0.9;
        for _ in 0..3 {
            let word = vowel([500.0, 1500.0, 2500.0], 8000.0, &mut stream).samples;
            lengths.push(word.len());
            room.extend(word.into_iter().chain([0.0; 4000]));
        }
        room.iter_mut().for_each(|sample| *sample += ((hiss + 1e-5) * stream.normal()) as f32);
        let mut listener = Listener::default();
        let words = Vec::from_iter(room.chunks(slice).flat_map(|part| listener.listen(&Sound { samples: part.into(), rate: 8000.0 })));
        prop_assert_eq!(words.len(), 3);
        prop_assert!(words.iter().zip(lengths).all(|(word, length)| (length..length + 1400).contains(&word.samples.len())));
    }
}
