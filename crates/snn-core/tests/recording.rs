//! CSV and TSV files as people save them.

#![cfg(test)]

use proptest::prelude::*;
use snn_core::Result;
use snn_core::recording::{Binned, Columns, Role, Signal, TIME_UNITS, Table, Trains};

fn trains(text: impl AsRef<[u8]>) -> Result<Trains> {
    let table = Table::read("f", text.as_ref())?;
    let columns = Columns::guess(&table, Role::Spikes);
    let mut trains = Trains::read(&table, &columns)?;
    trains
        .spikes
        .iter_mut()
        .for_each(|spike| spike.0 *= TIME_UNITS[columns.time_unit.unwrap_or(0)].1);
    Ok(trains)
}

fn signal(text: &str) -> Result<Signal> {
    let table = Table::read("f", text.as_bytes())?;
    Signal::read(&table, &Columns::guess(&table, Role::Signal))
}

#[test]
fn every_way_of_saving_spikes_gives_the_clean_result() {
    let clean = Trains {
        names: vec!["2".into(), "10".into()],
        spikes: vec![(0.5, 1), (1.25, 0), (1200.0, 1)],
    };
    for text in [
        "unit,time_s\n10,0.5\n2,1.25\n10,1200\n",
        "\u{feff}unit,time_s\r\n10,1200\r\n\r\n,\r\n2,1.25\r\n10,0.5",
        "10,0.5\r2,1.25\r10,1200\r",
        "0.5\t10\n1.25\t2\n1200\t10\n",
        "sep=;\nRat 3, day 2;\nUnit;Time (s)\n10;0,5\n2;1,25\n10;1.200,0\n",
        "Recording of 2 units\nrate,30000\n\ncluster,timeMs,\n10,500,\n2,1250,\n10,\"1,200,000\",\n",
        "# unit time\n1.0e+01   5.0e-01\n2.0e+00  1.25e+00\n# a pause\n1.0e+01   1.2e+03\n",
        "\"unit\",\"time\"\n\"10\",\"0,5\"\n\"2\",\"1,25\"\n\"unit\",\"time\"\n\"10\",\"1200\"\n",
        ",time,unit\n0,0.5,10\n1,1.25,2\n2,1200,10\n",
        "unit,time\n,ms\n10,500\n2,1250\n10,1200000\n",
        "# it's a \"test\n# of \"quotes\"\nunit, time\n10, 0.5\n2, 1.25\n10, 1200\n",
    ] {
        assert_eq!(trains(text), Ok(clean.clone()), "{text:?}");
    }
    let wide = "\u{feff}unit\ttime\n10\t0.5\n2\t1.25\n10\t1200\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    assert_eq!(trains(Vec::from_iter(wide)), Ok(clean));
}

#[test]
fn units_may_be_named_silent_alone_or_in_columns() {
    let named = trains("unit,time\nquiet,\n\"CA1, 10\",0.5\n<b>,0.7\n\"CA1, 9\",0.6\n").unwrap();
    assert_eq!(named.names, ["<b>", "CA1, 9", "CA1, 10", "quiet"]);
    assert_eq!(named.spikes, [(0.5, 2), (0.6, 1), (0.7, 0)]);
    for alone in ["0.05\n1.5\n", "time\n0,05\n1,5\n", "0,05\n1,5\n"] {
        assert_eq!(trains(alone).unwrap().spikes, [(0.05, 0), (1.5, 0)], "{alone}");
    }
    assert_eq!(
        trains("a,b\n0.1,0.2\n0.3,0.4\n0.5,\n").unwrap().spikes,
        [(0.1, 0), (0.2, 1), (0.3, 0), (0.4, 1), (0.5, 0)]
    );
}

#[test]
fn faults_name_their_line_and_cause() {
    for (text, message) in [
        ("", "f: it holds no rows of numbers, other than in comments"),
        (
            "unit,time\n#3,0.5\n4,0.6\n",
            "f, line 2: it may be a comment or a row; put a space after its first sign, or remove the sign",
        ),
        ("PK\u{3}\u{4}\0\0", "f: it is not text; save it as CSV or TSV"),
        ("# c\r\nunit,time\r\n\r\n1,0.5\r\n1,x\r\n2,0.7", "f, line 5: “x” in time is not a number"),
        ("unit,time\n1,0.5 s\n2,0.6 s", "f, line 2: “0.5 s” in time is not a number"),
        ("unit,time\n1,0.5\n,0.6\n2,0.7", "f, line 3: unit names no unit"),
        (
            "unit;time\n1;0,5\n1;0.6\n",
            "f, line 3: “0.6” in time does not have the others’ decimal mark, “,”",
        ),
        (
            "unit\ttime\n1\t1,234\n2\t987\n",
            "f, line 2: “1,234” in time could have a decimal comma or a comma for thousands; save the file with decimal points",
        ),
        (
            "unit,time\n1,0,5\n2,0,75\n",
            "f, line 2: it has 3 values, but the table has 2 columns; with decimal commas, save it with semicolons",
        ),
        (
            "unit,time\n1,0.5\n1,0.6\n\"2,0.7\n3,0.8\n",
            "f, line 4: a quotation mark is not closed on its line",
        ),
    ] {
        assert_eq!(trains(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn times_are_told_from_amplitudes_and_samples_are_not_taken_for_ms() {
    let rows = String::from_iter(
        (0..50)
            .map(|row| format!("1,{}.5,{}.{row}\n", row / 10 * 10 + row % 10 % 9, row * 37 % 50)),
    );
    assert_eq!(trains(rows).unwrap().spikes[49].0, 48.5);
    let units =
        |spikes, samples| Binned::time_units(&trains(spikes)?, &signal(samples)?, [None; 2]);
    assert_eq!(units("0\n80\n", "0,1\n40,2\n80,3\n"), Ok([1, 1]));
    let message = units("0\n60000\n", "0.5,1\n1.5,2\n2.5,3\n").unwrap_err().to_string();
    assert_eq!(
        message,
        "times: the spikes span 60000 and the signal 2, so their units are unclear; choose both"
    );
}

#[test]
fn bins_hold_their_spikes_and_gaps_stay_gaps() {
    let row = |step: u32| {
        format!(
            "{},{}\n",
            step * 100,
            if (10..20).contains(&step) { "NaN".into() } else { step.to_string() }
        )
    };
    let signal = signal(&String::from_iter((0..=30).rev().map(row))).unwrap();
    let trains = trains("0\n0.1\n0.19\n3.5\n").unwrap();
    let units = Binned::time_units(&trains, &signal, [None; 2]).unwrap();
    let binned = Binned::new(&trains, &signal, units, None).unwrap();
    assert_eq!((units, binned.width, binned.bins()), ([0, 1], 0.1, 30));
    assert_eq!((&binned.counts[..3], binned.counts.iter().sum()), (&[1, 2, 0][..], 3u32));
    assert!(
        (binned.signal[8] - 8.5).abs() < 1e-9
            && binned.signal[9..20].iter().all(|value| value.is_nan())
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_text_panics(text in "(time|unit|x|ms|NaN|1e300|[-0-9.,;\t \"#é]{1,4}|\n|\r){0,60}") {
        if let (Ok(trains), Ok(signal)) = (trains(&text), signal(&text)) {
            let binned = Binned::new(&trains, &signal, [0, 0], None);
            prop_assert!(binned.map_or(true, |binned| binned.counts.len() == binned.bins() * binned.neurons));
        }
    }
}
