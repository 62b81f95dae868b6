use num_bigint::BigUint;

use super::weight::{Weight, WeightError};

fn fraction(weight: Result<Weight, WeightError>) -> String {
    let (numerator, denominator) = weight.unwrap().lowest_terms();
    format!("{numerator}/{denominator}")
}

#[test]
fn text_is_taken_exactly() {
    for (text, expected) in [
        (" +007 ", "7/1"),
        ("-0.0", "0/1"),
        (".5", "1/2"),
        ("5.", "5/1"),
        ("12.5E-3", "1/80"),
        ("1.5e+2", "150/1"),
        ("0.5 / 1.5", "1/3"),
        ("18446744073709551616", "18446744073709551616/1"),
        ("1.00000000000000000001", "100000000000000000001/100000000000000000000"),
    ] {
        assert_eq!(fraction(text.parse()), expected, "{text}");
    }
    assert_eq!(fraction("1e400/1e-400".parse()), format!("1{}/1", "0".repeat(800)));
}

#[test]
fn other_text_is_refused_with_its_reason() {
    let malformed =
        ["", ".", "e1", "1e", "nan", "inf", "--1", "1/", "1/-2", "1/2/3", "1.2.3", "1 2"];
    for (texts, error) in [
        (&malformed[..], WeightError::Malformed),
        (&["-1", "−1/2", "-1e-400"], WeightError::Negative),
        (&["1/0", "0/0.0"], WeightError::DivisionByZero),
        (&["1e401", "1e-32768", "1e99999999999", &"1".repeat(401)], WeightError::TooLong),
    ] {
        for text in texts {
            assert_eq!(text.parse::<Weight>(), Err(error), "{text}");
        }
    }
}

#[test]
fn a_float_is_a_short_decimal_a_small_fraction_or_its_own_value() {
    assert_eq!(fraction(0.1f32.try_into()), "1/10");
    assert_eq!(fraction(1e-6f64.try_into()), "1/1000000");
    assert_eq!(fraction((-0.0f64).try_into()), "0/1");
    assert_eq!(fraction((1f32 / 3.0).try_into()), "1/3");
    for below in (1..1_000_000u32).step_by(997).chain([3, 7, 999_983]) {
        for above in [1, 22, 355, 123_457, 100_000_007] {
            let float = Weight::try_from(f64::from(above) / f64::from(below));
            let is_short =
                format!("{:e}", f64::from(above) / f64::from(below)).find('e') < Some(17);
            assert!(is_short || float == format!("{above}/{below}").parse(), "{above}/{below}");
        }
    }
    assert_eq!(fraction(std::f64::consts::PI.try_into()), "884279719003555/281474976710656");
    let largest_subnormal = f64::from_bits((1 << 52) - 1);
    let expected = format!("{}/{}", (1u64 << 52) - 1, BigUint::from(1u8) << 1074);
    assert_eq!(fraction(largest_subnormal.try_into()), expected);
    assert_eq!(Weight::try_from(-1f64 / 3.0), Err(WeightError::Negative));
    for value in [f64::NAN, f64::INFINITY] {
        assert_eq!(Weight::try_from(value), Err(WeightError::Malformed));
    }
}
