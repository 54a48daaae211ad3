//! R: `cat` and `writeLines`, with `paste` and `sprintf`.

use benchname_grammar::{Language, Span};
use tree_sitter::Node;

use super::{Frontend, Sink};
use crate::Edit;
use crate::expr::{Expr, Kind, Operand, Type};
use crate::flaw::{Flaw, FlawKind};
use crate::formats::Dialect;
use crate::literal::{Escapes, Quoting};
use crate::program::{Call, Program};
use crate::syntax::{self, Syntax};
use crate::text::Style;

pub(super) struct R;

impl Frontend for R {
    fn language(&self) -> Language {
        Language::R
    }

    fn grammar(&self) -> tree_sitter::Language {
        tree_sitter_r::LANGUAGE.into()
    }

    fn queries(&self) -> &'static [&'static str] {
        &[include_str!("../../queries/r.scm")]
    }

    fn lower<'t>(&self, program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
        let text = program.text(node);
        match node.kind() {
            "string" => {
                let content =
                    Span::new(node.field("open")?.end_byte(), node.field("close")?.start_byte());
                let escapes =
                    if text.starts_with(['r', 'R']) { Escapes::Raw } else { Escapes::Backslash };
                Some(program.literal(
                    node.span(),
                    content,
                    Quoting::new(text.chars().last()?, escapes),
                ))
            }
            // From 100000 on, R may print `1e+05`.
            "float" | "integer" if text.len() <= 5 => {
                Some(program.number(node, text.trim_end_matches('L')))
            }
            "true" | "false" => Some(Expr::known(node.span(), text, Type::Boolean)),
            "call" => call(program, node),
            _ => None,
        }
    }

    fn sink<'t>(&self, program: &Program<'t>, call: &Call<'t>) -> Option<Sink> {
        let (span, callee) = (call.node.span(), call.callee?);
        let mut arguments = matches!(program.text(callee), "cat" | "writeLines")
            .then(|| syntax::arguments(call.node))?;
        let mut option = |keyword| program.take_keyword(&mut arguments, keyword);
        let (separator, file, fill, _) =
            (option("sep"), option("file").or(option("con")), option("fill"), option("append"));
        let is_stdout = |file: Node<'t>| ["\"\"", "''", "stdout()"].contains(&program.text(file));
        if !file.is_none_or(is_stdout) {
            return None;
        }
        if program.text(callee) == "writeLines" {
            let mut text = program.lower(arguments.first()?.value);
            if let Kind::List(operands) = text.kind {
                let newline = || Expr::known(text.span, "\n", Type::Text);
                let separator =
                    Some(Box::new(separator.map_or_else(newline, |it| program.lower(it))));
                text.kind = Kind::Concat { operands, style: Style::Fixed, separator };
            }
            let printed = match separator {
                Some(end) => text.followed_by(program.lower(end)),
                None => text.line(),
            };
            return arguments
                .get(1)
                .is_none_or(|it| is_stdout(it.value))
                .then_some(Sink { span, printed });
        }
        let ends_line = separator.is_some_and(|it| program.text(it).contains("\\n"))
            || fill.is_some_and(|it| program.text(it).starts_with('T'));
        let last = arguments.last().map_or(span, |it| it.place);
        // `...` may hold the separator.
        let separator = separator.or(arguments.iter().find(|it| it.is_spread).map(|it| it.value));
        let separator = separator.map(|it| program.lower(it)).unwrap_or_else(|| {
            let flaw = Flaw::new(
                FlawKind::Blank,
                callee.span(),
                "`cat` puts a blank between its arguments",
            );
            Expr::blank(
                flaw.fixed("Add `sep = \"\"`", Edit::new(Span::at(last.end), ", sep = \"\"")),
            )
        });
        let items = Expr::separated(span, program.arguments(&arguments), ",", Some(separator));
        Some(Sink { span, printed: if ends_line { items.line() } else { items } })
    }
}

fn call<'t>(program: &Program<'t>, node: Node<'t>) -> Option<Expr> {
    let span = node.span();
    let callee = node.field("function")?;
    let callee =
        callee.field("rhs").filter(|_| callee.kind() == "namespace_operator").unwrap_or(callee);
    let mut arguments = syntax::arguments(node);
    let is_paste = program.text(callee).starts_with("paste");
    if let Some(separator) = program.take_keyword(&mut arguments, "collapse").filter(|_| is_paste)
        && let [list] = arguments.as_slice()
    {
        let (list, separator) = (program.boxed(list.value), program.boxed(separator));
        return Some(Expr::new(node, Kind::Join { list, separator }));
    }
    Some(match program.text(callee) {
        "paste0" => Expr::list(span, program.arguments(&arguments), ","),
        "paste" => {
            let separator = program.take_keyword(&mut arguments, "sep").map(|it| program.lower(it));
            let separator = separator.unwrap_or_else(|| {
                let flaw = Flaw::new(
                    FlawKind::Blank,
                    callee.span(),
                    "`paste` puts a blank between its arguments",
                );
                Expr::blank(flaw.fixed("Use `paste0`", Edit::new(callee.span(), "paste0")))
            });
            Expr::separated(span, program.arguments(&arguments), ",", Some(separator))
        }
        "c" => Expr { span, ..program.list(node.field("arguments")?)? },
        "sprintf" => {
            // Keywords mean nothing, apart from that of the format, which may stand anywhere.
            let format = program.take_keyword(&mut arguments, "fmt").map(|it| program.lower(it));
            let rest =
                program.arguments(&arguments).into_iter().map(|it| Operand { keyword: None, ..it });
            Expr::format(
                span,
                Dialect::R,
                format.map(Operand::bare).into_iter().chain(rest).collect(),
            )
        }
        "as.character" => Expr::new(node, Kind::Stringify(program.boxed(arguments.first()?.value))),
        _ => return None,
    })
}
