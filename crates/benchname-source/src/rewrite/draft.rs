//! The edits for one change, before it is known whether they are safe.

use benchname_grammar::Span;

use crate::document::Document;
use crate::evaluation::text::{Origin, Slot, Text};
use crate::program::FormatWriter;
use crate::syntax::edit::Edit;
use crate::syntax::literal::Quoting;

/// What the rewriter needs to write edits.
#[derive(Clone, Copy)]
pub(super) struct Tools<'a> {
    pub(super) document: &'a Document,
    pub(super) format: &'a FormatWriter<'a>,
}

#[derive(Default)]
pub(super) struct Draft<'a> {
    /// Edits that change a value which goes into the name.
    pub(super) edits: Vec<Edit>,
    /// Edits that change no value: those of comments, and the import of the format function.
    pub(super) neutral_edits: Vec<Edit>,
    /// The operands that were moved, removed, or passed by another operand.
    pub(super) moved: Vec<&'a Slot>,
    /// True if `edits` make no printed value longer, even if they lengthen the code.
    pub(super) only_shortens: bool,
    /// True if it calls a format function that may be missing, or may print a value differently.
    pub(super) doubts_format: bool,
    /// True if an operand moves away from its comment.
    pub(super) leaves_comment: bool,
}

impl Tools<'_> {
    /// A new literal with `content`, quoted as the others in `text` are.
    pub(super) fn literal(&self, text: &Text, content: &str) -> Option<String> {
        let usual = self.document.front().syntax.quoting;
        let first = text.pieces.iter().find_map(|piece| match piece.origin {
            Origin::Literal { quoting, .. }
                if !quoting.is_character && "'\"".contains(quoting.quote) =>
            {
                Some(quoting.quote)
            }
            _ => None,
        });
        let quoting = Quoting { quote: first.unwrap_or(usual.quote), ..usual };
        Some(format!("{0}{1}{0}", quoting.quote, quoting.encode(content)?))
    }
}

impl Draft<'_> {
    /// Writes a call of the format function in the place of `span`, and gives that edit.
    pub(super) fn format_call(
        &mut self,
        tools: Tools,
        span: Span,
        arguments: &[String],
    ) -> Option<Edit> {
        let mut call = (tools.format)(span, arguments)?;
        self.doubts_format |= !call.is_sure;
        let edit = call.edits.pop();
        self.neutral_edits.append(&mut call.edits);
        edit
    }
}
