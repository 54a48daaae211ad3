//! Reads the TAP that stdlib's benchmarks print, a line at a time.

mod block;
mod comment;
mod document;
mod event;
mod line;
mod pending;
mod prefix;

use std::io::{self, BufRead, BufReader, Read};

use anstream::adapter::strip_str;
use encoding_rs_io::DecodeReaderBytes;

use self::document::Documents;
pub use self::event::{Event, Problem, Warning};
pub use self::line::{RUNNING, starts_results};
use self::line::{has_cr_line_ends, has_other_encoding};
use self::prefix::LogPrefix;

/// Long enough for any compiler's command line; short enough to refuse a binary file at once.
const MAX_LINE: usize = 1 << 20;
const MAX_NAME: usize = 16 << 10;

/// Why a [`TapReader`] stopped early.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The input cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The line with this number is past the limit.
    #[error("line {0} is longer than {limit} MiB, so this is not TAP", limit = MAX_LINE >> 20)]
    LongLine(u64),
    /// The comment on this line is past the limit.
    #[error("the name on line {0} is longer than {limit} KiB", limit = MAX_NAME >> 10)]
    LongName(u64),
    /// The line with this number holds several lines of TAP, separated by carriage returns.
    #[error(
        "line {0} ends in a lone carriage return (CR), not in LF or CRLF; convert the file with \
         `tr '\\r' '\\n'`"
    )]
    CrLineEnds(u64),
    /// The line with this number is not in the encoding that the input starts with.
    #[error(
        "line {0} is not in the encoding that the file starts with: UTF-16 and UTF-8 are mixed, or \
         UTF-16 has no byte-order mark. In Windows PowerShell, `>>` appends UTF-16; use \
         `| Out-File -Append -Encoding utf8`"
    )]
    MixedEncodings(u64),
}

/// An iterator over the repeats in any number of TAP documents, with any noise between them.
/// Its memory does not grow with the input. After an error it ends.
pub struct TapReader<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    buffer: Vec<u8>,
    prefix: LogPrefix,
    documents: Documents,
    number: u64,
    announced_wait: bool,
    ended: bool,
    error: Option<ReadError>,
}

impl<R: Read> TapReader<R> {
    /// Reads UTF-8, or the encoding that a byte-order mark gives.
    pub fn new(input: R) -> Self {
        Self {
            input: BufReader::with_capacity(64 << 10, DecodeReaderBytes::new(input)),
            buffer: Vec::new(),
            prefix: LogPrefix::default(),
            documents: Documents::default(),
            number: 0,
            announced_wait: true,
            ended: false,
            error: None,
        }
    }

    /// Reads one line. Returns false at the end of the input.
    fn advance(&mut self) -> Result<bool, ReadError> {
        self.buffer.clear();
        if self.input.by_ref().take(MAX_LINE as u64 + 1).read_until(b'\n', &mut self.buffer)? == 0 {
            return Ok(false);
        }
        self.number += 1;
        let mut text = String::from_utf8_lossy(&self.buffer);
        if text.contains('\x1b') {
            text = strip_str(&text).to_string().into();
        }
        // Files joined with `cat` each bring their own byte-order mark.
        let text = text.trim_start_matches('\u{FEFF}');
        // This comes before the limits, since a file with CR line ends is one long line.
        if has_cr_line_ends(text) {
            return Err(ReadError::CrLineEnds(self.number));
        }
        if has_other_encoding(text) {
            return Err(ReadError::MixedEncodings(self.number));
        }
        if self.buffer.len() > MAX_LINE {
            return Err(ReadError::LongLine(self.number));
        }
        let text = self.prefix.strip(text);
        if text.len() > MAX_NAME && text.trim_start().starts_with('#') {
            return Err(ReadError::LongName(self.number));
        }
        self.documents.line(self.number, text);
        Ok(true)
    }
}

impl<R: Read> Iterator for TapReader<R> {
    type Item = Result<Event, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(event) = self.documents.next_event() {
                return Some(Ok(event));
            }
            if self.ended {
                return self.error.take().map(Err);
            }
            self.announced_wait = !self.announced_wait && !self.input.buffer().contains(&b'\n');
            if self.announced_wait {
                return Some(Ok(Event::Waiting));
            }
            let advanced = self.advance();
            if !matches!(advanced, Ok(true)) {
                self.documents.end_program();
                self.ended = true;
                self.error = advanced.err();
            }
        }
    }
}
