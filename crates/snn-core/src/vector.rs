//! Functions of four numbers at a time, from plain arithmetic so that every machine agrees.

use wide::{f32x4, i32x4, u32x4};

#[inline(always)]
pub(crate) fn all(value: f32) -> f32x4 {
    f32x4::splat(value)
}

/// Limits values that are not NaN. With NaN, machines would disagree.
#[inline(always)]
pub(crate) fn clamp(x: f32x4, least: f32, most: f32) -> f32x4 {
    x.fast_max(all(least)).fast_min(all(most))
}

/// `exp(x)` to within a few units in the last place. `x` is first limited to ±50.
#[inline(always)]
pub(crate) fn exp(x: f32x4) -> f32x4 {
    // Adding this leaves the nearest whole number in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    // ln 2 in two parts, the first short enough that its multiples are exact.
    const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];
    let x = clamp(x, -50.0, 50.0);
    let rounded = x * all(std::f32::consts::LOG2_E) + all(ROUNDER);
    let doublings = rounded - all(ROUNDER);
    let rest = x - doublings * all(LN_2[0]) - doublings * all(LN_2[1]);
    let series = polynomial(rest, [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0]);
    let [series, rounded]: [i32x4; 2] = [series, rounded].map(bytemuck::cast);
    bytemuck::cast(series + (rounded << 23))
}

/// `ln(x)` of a positive normal number, to within a few units in the last place.
#[inline(always)]
pub(crate) fn ln(x: f32x4) -> f32x4 {
    // Splits x into a power of two and a rest near 1.
    let bits: i32x4 = bytemuck::cast(x);
    let doublings: i32x4 =
        (bits - i32x4::splat(std::f32::consts::FRAC_1_SQRT_2.to_bits() as i32)) >> 23;
    let rest: f32x4 = bytemuck::cast(bits - (doublings << 23));
    let ratio = (rest - all(1.0)) / (rest + all(1.0));
    let series = polynomial(ratio * ratio, [2.0 / 7.0, 0.4, 2.0 / 3.0, 2.0]);
    doublings.round_float() * all(std::f32::consts::LN_2) + ratio * series
}

/// The sine and the cosine of an angle within ±π/2, to within 4e-6.
#[inline(always)]
pub(crate) fn sin_cos(angle: f32x4) -> [f32x4; 2] {
    let square = angle * angle;
    [
        angle * polynomial(square, [1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0]),
        polynomial(
            square,
            [-1.0 / 3_628_800.0, 1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5, 1.0],
        ),
    ]
}

/// The coefficients begin with the highest power's.
#[inline(always)]
fn polynomial<const N: usize>(x: f32x4, coefficients: [f32; N]) -> f32x4 {
    coefficients[1..].iter().fold(all(coefficients[0]), |sum, &next| sum * x + all(next))
}

/// Uniform between 0 and 1, from the high 23 of some random bits. It is never either end.
#[inline(always)]
pub(crate) fn unit_interval(bits: u32x4) -> f32x4 {
    bytemuck::cast::<_, f32x4>(bits >> 9 | u32x4::splat(1f32.to_bits()))
        - all(1.0 - f32::EPSILON / 2.0)
}

/// The sum of `term` over two rows, in a fixed order. Long sums move on in double precision.
#[inline(always)]
pub(crate) fn sum_over(a: &[f32x4], b: &[f32x4], term: impl Fn(f32x4, f32x4) -> f32x4) -> f64 {
    let part = |(a, b): (&[f32x4], &[f32x4])| {
        let [w, x, y, z] =
            a.iter().zip(b).fold(f32x4::ZERO, |sum, (&a, &b)| sum + term(a, b)).to_array();
        f64::from((w + x) + (y + z))
    };
    a.chunks(128).zip(b.chunks(128)).map(part).sum()
}

/// `(exp(x) - 1) / x`, which is 1 at 0.
#[inline(always)]
pub(crate) fn exprel(x: f32x4) -> f32x4 {
    let series = all(1.0) + x * (all(0.5) + x * (all(1.0 / 6.0) + x * all(1.0 / 24.0)));
    x.abs().simd_lt(all(0.1)).select(series, (exp(x) - all(1.0)) / x)
}

/// A function that gives `change` times `exprel(-z)`: what is left of an Euler step `z` time
/// constants long. It is good to fourth order, within 5% everywhere, and never overshoots.
#[inline(always)]
pub(crate) fn relaxer() -> impl Fn(f32x4, f32x4) -> f32x4 + Copy {
    // Chromium rebuilds a visible constant on every turn of a loop, and keeps a hidden one.
    let [half, one, two, twelfth] = std::hint::black_box([0.5, 1.0, 2.0, 1.0 / 12.0]).map(all);
    move |change, z| change / (z * half + (one + z * z * twelfth).fast_min(two).fast_max(z * half))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn functions_agree_with_double_precision() {
        for step in -4999..5000 {
            let x = step as f32 * 0.01 + 0.003;
            let error =
                |ours: f32x4, exact: f64| (f64::from(ours.to_array()[2]) / exact - 1.0).abs();
            let exact_exprel = |x: f64| libm::expm1(x) / x;
            assert!(error(exp(all(x)), libm::exp(x.into())) < 4e-7, "{x}");
            assert!(error(exprel(all(x)), exact_exprel(x.into())) < 3e-6, "{x}");
            let (positive, angle) = (libm::expf(x), x / 32.0);
            assert!(error(ln(all(positive)), libm::log(positive.into())) < 4e-7, "{x}");
            let [sine, cosine] = sin_cos(all(angle)).map(|value| value.to_array()[0]);
            assert!(
                (sine - libm::sinf(angle)).abs().max((cosine - libm::cosf(angle)).abs()) < 4e-6
            );
            let z = f64::from(x.abs());
            assert!(
                error(relaxer()(all(1.0), all(x.abs())), exact_exprel(-z))
                    < (z * z * z * z / 720.0 + 3e-7).min(0.05)
            );
        }
    }
}
