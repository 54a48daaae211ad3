//! The YAML between `---` and `...`: a result, or the details of a failure.

use crate::repeat::Measurement;
use crate::text::{count, number};

/// The numbers of a result, or the reason that they cannot be used.
pub(super) type Reading = Result<Measurement, String>;

/// A block is read by line and not with a YAML parser, as stderr may land in the middle of it.
#[derive(Default)]
pub(super) struct Block {
    iterations: Option<Result<u64, String>>,
    elapsed: Option<Result<f64, String>>,
    rate: Option<Result<f64, String>>,
    /// Inside a multi-line string, such as a stack trace: the indentation of its key.
    string_indent: Option<usize>,
}

impl Block {
    /// True if `line` belongs to a multi-line string, whose content must not be read as TAP.
    pub(super) fn continues_string(&mut self, line: &str) -> bool {
        self.string_indent =
            self.string_indent.filter(|&key| indentation(line) > key || line.trim() == "");
        self.string_indent.is_some()
    }

    pub(super) fn read_field(&mut self, line: &str) {
        let Some((key, value)) = line.split_once(':') else { return };
        let (key, value) = (key.trim(), value.trim());
        let unusable = || format!("`{key}: {value}` is not a usable number");
        match key {
            "iterations" => self.iterations = Some(count(value).ok_or_else(unusable)),
            "elapsed" => {
                self.elapsed = Some(number(value).filter(|&it| it >= 0.0).ok_or_else(unusable));
            }
            "rate" => self.rate = Some(number(value).filter(|&it| it > 0.0).ok_or_else(unusable)),
            _ if matches!(value, "|" | "|-") => self.string_indent = Some(indentation(line)),
            _ => {}
        }
    }

    pub(super) fn is_result(&self) -> bool {
        self.iterations.is_some() || self.elapsed.is_some() || self.rate.is_some()
    }

    pub(super) fn reading(self) -> Reading {
        let missing = |key| format!("its result has no `{key}`");
        Ok(Measurement {
            iterations: self.iterations.ok_or_else(|| missing("iterations"))??,
            elapsed: self.elapsed.ok_or_else(|| missing("elapsed"))??,
            rate: self.rate.ok_or_else(|| missing("rate"))??,
        })
    }
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}
