use snn_core::digits::drawing::normalize;
use snn_core::digits::{PIXELS, SIDE};
use snn_core::random::Stream;

#[test]
fn a_ring_of_any_size_place_and_strength_ends_20_pixels_wide_in_the_middle() {
    const WIDTH: usize = 300;
    let mut stream = Stream::new(1, &[]);
    for _ in 0..40 {
        let (radius, pen, ink) =
            (stream.between(10.0, 80.0), stream.between(0.6, 1.5), stream.between(30.0, 255.0));
        let [x, y] = [stream.between(90.0, 210.0), stream.between(90.0, 110.0)];
        let level = |pixel: usize| {
            let distance = libm::hypot((pixel % WIDTH) as f64 - x, (pixel / WIDTH) as f64 - y);
            (ink * (pen + 0.5 - (distance - radius).abs()).clamp(0.0, 1.0)) as u8
        };
        let image = normalize(&Vec::from_iter((0..WIDTH * 200).map(level)), WIDTH, 200).unwrap();
        let mass: f64 = image.iter().map(|&level| f64::from(level)).sum();
        for along in [|pixel| pixel % SIDE, |pixel| pixel / SIDE] {
            let moment: f64 =
                (0..PIXELS).map(|pixel| along(pixel) as f64 * f64::from(image[pixel])).sum();
            assert!((moment / mass - 14.0).abs() < 0.2);
        }
        let row = &image[14 * SIDE..][..SIDE];
        let [left, right] =
            [row.iter().position(|&level| level > 100), row.iter().rposition(|&level| level > 100)]
                .map(Option::unwrap);
        assert!((19..=21).contains(&(right - left + 1)) && row[14] == 0, "{row:?}");
    }
}

#[test]
fn a_blank_stays_blank_and_a_dot_does_not() {
    assert_eq!(normalize(&[0; 6], 3, 2).unwrap(), [0; PIXELS]);
    for (pixels, width) in [(&[1][..], 1), (&[0, 0, 0, 255], 2), (&[9; 50], 50)] {
        assert!(normalize(pixels, width, pixels.len() / width).unwrap()[14 * SIDE + 14] > 200);
    }
    assert!(normalize(&[0; 5], 3, 2).unwrap_err().problem.contains("3 by 2 needs 6"));
}
