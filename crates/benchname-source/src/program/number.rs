//! Numbers, and the arithmetic of the seven languages. `None` means that the result is not certain:
//! an overflow, a division by zero, a negative zero, or a value that is not finite.

#![deny(clippy::arithmetic_side_effects)]

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Integer(i64, Width),
    Float(f64, Precision),
}

/// The range of an integer type. An operation on two types has the later of their variants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Width {
    /// Narrower than 32 bits, with or without a sign.
    Small,
    Signed32,
    Unsigned32,
    Signed64,
    Unsigned64,
    /// A floating-point number that is known to be whole, as JavaScript's integers are.
    InFloat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Precision {
    Single,
    Double,
    /// A double whose last bits depend on the math library. It is a hole until it is rounded.
    Approximate,
}

/// A pure function of numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operation {
    Add,
    Subtract,
    Multiply,
    /// Gives a floating-point number.
    Divide,
    /// Gives an integer, rounded towards zero, if both operands are integers.
    Quotient,
    FloorDivide,
    /// Rounds towards zero. Followed only for integers.
    TruncateDivide,
    /// Has the sign of the dividend.
    Remainder,
    /// Has the sign of the divisor.
    Modulo,
    /// Gives an integer if both operands are integers.
    Power,
    ShiftLeft,
    ShiftRight,
    Negate,
    Absolute,
    Minimum,
    Maximum,
    SquareRoot,
    CubeRoot,
    Round(Rounding),
    ToInteger(Width),
    ToFloat(Precision),
    /// Gives a double, unless the operand has single precision.
    Widen,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Rounding {
    Down,
    Up,
    TowardsZero,
    HalfAwayFromZero,
    HalfToEven,
    HalfUp,
}

impl Width {
    pub(crate) fn holds(self, value: i64) -> bool {
        match self {
            Self::Small => (0..=127).contains(&value),
            Self::Signed32 => i32::try_from(value).is_ok(),
            Self::Unsigned32 => u32::try_from(value).is_ok(),
            Self::Signed64 => true,
            Self::Unsigned64 => value >= 0,
            Self::InFloat => value.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS,
        }
    }
}

impl Number {
    pub(crate) fn integer(value: i64, width: Width) -> Option<Self> {
        width.holds(value).then_some(Self::Integer(value, width))
    }

    pub(crate) fn float(value: f64, precision: Precision) -> Option<Self> {
        let value = if precision == Precision::Single { f64::from(value as f32) } else { value };
        let is_negative_zero = value == 0.0 && value.is_sign_negative();
        (value.is_finite() && !is_negative_zero).then_some(Self::Float(value, precision))
    }

    pub(crate) fn as_float(self) -> f64 {
        match self {
            Self::Integer(value, _) => value as f64,
            Self::Float(value, _) => value,
        }
    }

    /// The value, if it is a whole number.
    pub(crate) fn as_integer(self) -> Option<i64> {
        match self {
            Self::Integer(value, _) => Some(value),
            Self::Float(value, _) => is_exact(value).then_some(value as i64),
        }
    }

    pub(crate) fn compare(self, other: Self) -> Option<Ordering> {
        match (self.promoted(other)?, other.promoted(self)?) {
            (Self::Integer(a, _), Self::Integer(b, _)) => Some(a.cmp(&b)),
            (a, b) => a.as_float().partial_cmp(&b.as_float()),
        }
    }

    /// This number in the type of an operation with `other`. `None` if that changes its value,
    /// since the languages differ on such a conversion.
    pub(crate) fn promoted(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Integer(value, own), Self::Integer(_, width)) => {
                Self::integer(value, own.max(width).max(Width::Signed32))
            }
            (Self::Integer(value, _), Self::Float(_, precision)) => {
                Self::float(value as f64, precision)
                    .filter(|float| float.as_integer() == Some(value))
            }
            (Self::Float(value, own), _) => {
                Some(Self::Float(value, own.max(other.precision().unwrap_or(own))))
            }
        }
    }

    fn precision(self) -> Option<Precision> {
        match self {
            Self::Integer(..) => None,
            Self::Float(_, precision) => Some(precision),
        }
    }
}

/// A language's `pow`.
pub(crate) type Power = fn(f64, f64) -> f64;

impl Operation {
    pub(crate) fn apply(self, operands: &[Number], power: Power) -> Option<Number> {
        match *operands {
            [only] => self.unary(only),
            [first, ref rest @ ..] => rest.iter().try_fold(first, |a, &b| self.binary(a, b, power)),
            [] => None,
        }
    }

    /// Whether it works on this many operands.
    pub(crate) fn takes(self, count: usize) -> bool {
        match self {
            Self::Minimum | Self::Maximum => count >= 2,
            Self::Negate | Self::Absolute | Self::SquareRoot | Self::CubeRoot => count == 1,
            Self::Round(_) | Self::ToInteger(_) | Self::ToFloat(_) | Self::Widen => count == 1,
            _ => count == 2,
        }
    }

    /// The operation of an operator that means the same in all the languages that have it.
    pub(crate) fn of_common(operator: &str) -> Option<Self> {
        Some(match operator {
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "**" => Self::Power,
            "<<" => Self::ShiftLeft,
            ">>" => Self::ShiftRight,
            _ => return None,
        })
    }

    /// Whether the result is an integer, given whether every operand is one.
    pub(crate) fn gives_integer(self, of_integers: bool) -> bool {
        match self {
            Self::ToInteger(_) => true,
            Self::Add | Self::Subtract | Self::Multiply | Self::Negate | Self::Absolute => {
                of_integers
            }
            _ => false,
        }
    }

    fn unary(self, number: Number) -> Option<Number> {
        let value = number.as_float();
        let precision = number.precision().unwrap_or(Precision::Double);
        let result = match (self, number) {
            (Self::ToInteger(width), Number::Integer(value, _)) => {
                return Number::integer(value, width);
            }
            (Self::ToInteger(width), _) => {
                return Number::integer(
                    Number::Float(value.trunc(), precision).as_integer()?,
                    width,
                );
            }
            (Self::ToFloat(Precision::Double), _) | (Self::Widen, _)
                if precision != Precision::Single =>
            {
                value
            }
            (Self::ToFloat(precision), _) => return Number::float(value, precision),
            (Self::Negate, Number::Integer(0, Width::InFloat)) => return None,
            (Self::Negate, Number::Integer(value, width)) => {
                return Number::integer(value.checked_neg()?, width.max(Width::Signed32));
            }
            (Self::Absolute, Number::Integer(value, width)) => {
                return Number::integer(value.checked_abs()?, width);
            }
            (Self::Round(_), Number::Integer(..))
            | (Self::Add | Self::Multiply | Self::Minimum | Self::Maximum, _) => {
                return Some(number);
            }
            (Self::Negate, _) => -value,
            (Self::Absolute, _) => value.abs(),
            (Self::SquareRoot, _) => value.sqrt(),
            (Self::CubeRoot, _) => return from_library(libm::cbrt(value), precision),
            (Self::Round(Rounding::Down), _) => value.floor(),
            (Self::Round(Rounding::Up), _) => value.ceil(),
            (Self::Round(Rounding::TowardsZero), _) => value.trunc(),
            (Self::Round(Rounding::HalfAwayFromZero), _) => value.round(),
            (Self::Round(Rounding::HalfToEven), _) => value.round_ties_even(),
            (Self::Round(Rounding::HalfUp), _) if value.fract() == -0.5 => value.ceil(),
            (Self::Round(Rounding::HalfUp), _) => value.round(),
            _ => return None,
        };
        if matches!(self, Self::Round(_)) && is_exact(result) {
            return Number::float(result, precision.min(Precision::Double));
        }
        Number::float(result, precision)
    }

    fn binary(self, a: Number, b: Number, power: Power) -> Option<Number> {
        // The count of a shift has no bearing on the type of the result.
        let b = match (self, b) {
            (Self::ShiftLeft | Self::ShiftRight, Number::Integer(count, _)) => {
                Number::integer(count, Width::Small)?
            }
            _ => b,
        };
        let (a, b) = (a.promoted(b)?, b.promoted(a)?);
        if let (Number::Integer(x, width), Number::Integer(y, _)) = (a, b) {
            let exact = self.on_integers(x, y).and_then(|value| Number::integer(value, width));
            let is_final = match (width, exact) {
                // It may be a negative zero.
                (Width::InFloat, Some(Number::Integer(0, _))) => x >= 0 && y >= 0,
                (Width::InFloat, _) => exact.is_some(),
                _ => self != Self::Divide || !Width::InFloat.holds(x) || !Width::InFloat.holds(y),
            };
            if is_final {
                return exact;
            }
        }
        let precision = a.precision().unwrap_or(Precision::Double);
        let (x, y) = (a.as_float(), b.as_float());
        let modulo =
            || if x % y != 0.0 && (x < 0.0) != (y < 0.0) { x % y + y } else { (x % y).copysign(y) };
        let result = match self {
            Self::Add => x + y,
            Self::Subtract => x - y,
            Self::Multiply => x * y,
            Self::Divide | Self::Quotient => x / y,
            Self::FloorDivide | Self::Modulo if !is_exact(x) || !is_exact(y) => return None,
            Self::FloorDivide => ((x - modulo()) / y).round(),
            Self::Remainder => x % y,
            Self::Modulo => modulo(),
            Self::Power if x >= 0.0 => return from_library(power(x, y), precision),
            Self::Minimum => x.min(y),
            Self::Maximum => x.max(y),
            _ => return None,
        };
        Number::float(result, precision)
    }

    fn on_integers(self, x: i64, y: i64) -> Option<i64> {
        let modulo = || {
            let remainder = x.checked_rem(y)?;
            let has_wrong_sign = remainder != 0 && (remainder < 0) != (y < 0);
            remainder.checked_add(if has_wrong_sign { y } else { 0 })
        };
        // JavaScript shifts in 32 bits, and so does C for an `int`.
        let in_32_bits =
            |value: &i64| (0..32).contains(&y) && x >= 0 && Width::Signed32.holds(*value);
        match self {
            Self::Add => x.checked_add(y),
            Self::Subtract => x.checked_sub(y),
            Self::Multiply => x.checked_mul(y),
            Self::Quotient | Self::TruncateDivide => x.checked_div(y),
            Self::FloorDivide => x.checked_sub(modulo()?)?.checked_div(y),
            Self::Remainder => x.checked_rem(y),
            Self::Modulo => modulo(),
            Self::Power => x.checked_pow(y.try_into().ok()?),
            Self::ShiftLeft => {
                x.checked_mul(2_i64.checked_pow(y.try_into().ok()?)?).filter(in_32_bits)
            }
            Self::ShiftRight => Some(x).filter(in_32_bits).map(|x| x >> y),
            Self::Minimum => Some(x.min(y)),
            Self::Maximum => Some(x.max(y)),
            _ => None,
        }
    }
}

/// True for a whole number among which floating-point numbers leave no gaps.
fn is_exact(value: f64) -> bool {
    value.fract() == 0.0 && Width::InFloat.holds(value as i64)
}

/// The result of a function whose last bit depends on the library that a language uses.
fn from_library(value: f64, precision: Precision) -> Option<Number> {
    let is_sure = is_exact(value) || precision == Precision::Single;
    Number::float(value, if is_sure { precision } else { Precision::Approximate })
}

/// The integer that `digits` spell, with `0x`, `0o` or `0b` for another base than ten.
pub(crate) fn parse_integer(digits: &str) -> Option<i64> {
    let digits = digits.replace(['_', '\''], "").to_ascii_lowercase();
    let prefixed = |(prefix, radix)| Some((digits.strip_prefix(prefix)?, radix));
    let based = [("0x", 16), ("0o", 8), ("0b", 2)].into_iter().find_map(prefixed);
    let (digits, radix) = based.unwrap_or((&digits, 10));
    i64::from_str_radix(digits, radix).ok()
}

/// The shortest digits that read back as `value`, before the exponent, and the exponent of ten.
pub(crate) fn scientific(value: f64) -> (String, i32) {
    let text = format!("{value:e}");
    let (digits, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    (digits.to_owned(), exponent.parse().unwrap_or(0))
}
