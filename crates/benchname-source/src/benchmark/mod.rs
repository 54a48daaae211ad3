//! Stage 4: what the benchmark behind a JavaScript or C name loads, is given and times. All of it
//! is read from the program.

mod code;
mod description;
mod exports;
mod members;
mod origins;

use std::sync::Arc;

use benchname_grammar::{Language, Span};
use rustc_hash::FxHashMap;

pub use self::description::{Access, Benchmark, Given, MemberUse, Owner, Timed, TimedCall, Word};
pub use self::exports::Method;
pub(crate) use self::exports::defined_methods;

use self::code::Code;
use self::origins::{Origin, Origins};
use crate::evaluation::Input;
use crate::evaluation::printed::{Invocation, Printed};
use crate::limits;
use crate::program::expr::{Expr, Kind};
use crate::program::{Call, Function, Lowering, StepKind, Variable};
use crate::syntax::Node;

/// Describes the benchmarks of one file.
pub(crate) struct Describer<'d, 't> {
    input: Input<'d, 't>,
    /// Keyed by the call that makes or runs the benchmark, or else by the code that names it.
    cache: FxHashMap<Span, Option<Arc<Benchmark>>>,
    /// How many more nodes may be visited.
    budget: usize,
}

impl<'d, 't> Describer<'d, 't> {
    pub(crate) fn new(input: Input<'d, 't>) -> Self {
        let budget = limits::steps_per_file(input.cx.source.len());
        Self { input, cache: FxHashMap::default(), budget }
    }

    /// The modules or headers that the file loads.
    pub(crate) fn loads(&self) -> Vec<Word> {
        let cx = self.input.cx;
        cx.loads.iter().map(|&load| self.word(&origins::path_of(cx, load), load.span())).collect()
    }

    /// The benchmark that has the name `printed`. `None` if its code is not found.
    pub(crate) fn describe(&mut self, printed: &Printed) -> Option<Arc<Benchmark>> {
        let cx = self.input.cx;
        let invocation = printed.invocation.as_deref();
        let call = invocation.and_then(|invocation| cx.call_at(invocation.call));
        // A C function that prints a name may hold the timed code of several.
        let own = invocation.filter(|made| cx.functions[made.function].span.covers(printed.site));
        let key =
            own.map(|_| printed.site).or(call.map(|call| call.node.span())).or(printed.callback)?;
        if !self.cache.contains_key(&key) {
            let benchmark = match cx.front.language {
                Language::JavaScript => {
                    self.of_callback(cx.root.named_around(key), invocation, call)
                }
                Language::C => self.of_function(invocation?, call, own.map_or(0, |_| key.end)),
                _ => None,
            };
            self.cache.insert(key, benchmark.map(Arc::new));
        }
        self.cache[&key].clone()
    }

    /// A JavaScript benchmark. `root` is the harness's callback, or the `call` that makes it.
    fn of_callback(
        &mut self,
        root: Node<'t>,
        invocation: Option<&Invocation>,
        call: Option<&'d Call<'t>>,
    ) -> Option<Benchmark> {
        let cx = self.input.cx;
        let code = Code::used_by(cx, root, call, &mut self.budget)?;
        let origins = Origins::new(cx, call);
        let timed = code.timed_function(cx).map(|function| {
            let spans = code::with_helpers(cx, &function.timed);
            let members = members::used_in(cx, &origins, &spans, function);
            Timed { members, ..self.timed(function, &spans, call, &origins) }
        });
        let given = invocation.zip(call).map(|(made, call)| self.given(made, call, &[]));
        let words = code.words(cx).into_iter().map(|node| self.word(cx.text(node), node.span()));
        Some(Benchmark {
            given: given.unwrap_or_default(),
            code: code.spans().map(|span| self.written(span)).collect(),
            timed,
            reached: members::reached(cx, &code),
            has_computed_call: members::has_computed_call(cx, &code),
            words: words.collect(),
        })
    }

    /// A C benchmark, whose timed code is the first from the offset `start` on that `call` runs.
    fn of_function(
        &self,
        invocation: &Invocation,
        call: Option<&'d Call<'t>>,
        start: usize,
    ) -> Option<Benchmark> {
        let cx = self.input.cx;
        let has_calls = |span: &&Span| span.start >= start && cx.calls_in(**span).next().is_some();
        let first = &cx.functions[invocation.function];
        let mut candidates =
            [first].into_iter().chain(first.callees.iter().map(|&id| &cx.functions[id]));
        let (function, &span) = candidates
            .find_map(|function| Some((function, function.timed.iter().find(has_calls)?)))?;
        let timed =
            self.timed(function, &code::with_helpers(cx, &[span]), call, &Origins::new(cx, call));
        let loops = function.steps.iter().filter(|step| span.covers(step.span));
        let tests = loops.filter_map(|step| match &step.kind {
            StepKind::Loop(the_loop) => Some(the_loop.test.as_ref()?.node.span()),
            _ => None,
        });
        let tests: Vec<_> = tests.collect();
        let given = call.map(|call| self.given(invocation, call, &tests)).unwrap_or_default();
        let whole = call.map(|call| [function.node.map_or(span, Node::span), call.node.span()]);
        let code = whole.filter(|_| start == 0).map_or(vec![span], Vec::from);
        let code = code.into_iter().map(|span| self.written(span)).collect();
        Some(Benchmark { given, code, timed: Some(timed), ..Benchmark::default() })
    }

    fn timed(
        &self,
        function: &Function,
        spans: &[Span],
        made: Option<&Call<'t>>,
        origins: &Origins<'d, 't>,
    ) -> Timed {
        let cx = self.input.cx;
        let calls =
            spans.iter().flat_map(|&span| cx.calls_in(span)).filter(|call| call.sink.is_none());
        let calls = calls.filter_map(|call| {
            // In BLAS, `API_SUFFIX(c_daxpy)( … )` calls `c_daxpy`.
            let callee = members::called(cx, origins, call)?;
            let callee = callee.field("arguments").and_then(Node::first).unwrap_or(callee);
            let origin = origins.of(callee);
            let mut arguments = Vec::new();
            if origin.is_of_package() || cx.front.harness.is_none() {
                for argument in cx.arguments(call.node) {
                    self.add_constants(&cx.lower(argument.value), made, &mut arguments, 0);
                }
            }
            let callee = self.word(cx.text(callee), callee.span());
            Some(TimedCall { callee, is_export: origin == Origin::Export, arguments })
        });
        let name = function.name.map_or("", |name| cx.variables[name].name);
        Timed { function: self.word(name, spans[0]), calls: calls.collect(), members: Vec::new() }
    }

    /// The arguments of `call`. `loop_tests` are the conditions of the timed loops.
    fn given(&self, invocation: &Invocation, call: &Call<'t>, loop_tests: &[Span]) -> Vec<Given> {
        let cx = self.input.cx;
        let parameters = &cx.functions[invocation.function].parameters;
        let arguments = cx.arguments(call.node).into_iter().enumerate();
        let given = arguments.map(|(position, argument)| {
            let parameter = parameters.get(position).copied().flatten();
            let parameter = parameter.map(|index| &cx.variables[cx.definitions[index].variable]);
            let mut reads = parameter.into_iter().flat_map(|parameter| &parameter.reads);
            Given {
                parameter: parameter.map_or("", |parameter| parameter.name).to_owned(),
                argument: self.word(cx.text(argument.value), argument.value.span()),
                counts_iterations: reads
                    .any(|read| loop_tests.iter().any(|test| test.covers(read.span))),
                is_squared: parameter.is_some_and(|parameter| is_squared(cx, parameter)),
            }
        });
        given.collect()
    }

    /// Adds the strings and the undeclared identifiers that `expr` is sure to be or to hold.
    fn add_constants(
        &self,
        expr: &Expr,
        made: Option<&Call<'t>>,
        words: &mut Vec<Word>,
        depth: usize,
    ) {
        const DEEPEST: usize = 4;
        let cx = self.input.cx;
        match &expr.kind {
            _ if depth > DEEPEST || words.len() > limits::ELEMENTS => {}
            Kind::Literal(literal) => {
                let content = literal.pieces.iter().map(|&(_, source)| source).reduce(Span::hull);
                words.push(self.word(&literal.string, content.unwrap_or(expr.span)));
            }
            Kind::Reference(None) => words.push(self.word(&cx.source[expr.span], expr.span)),
            Kind::Reference(Some(id)) if !cx.variables[*id].is_volatile => {
                let [only] = *cx.variables[*id].definitions else { return };
                if let [value] = *origins::values_of(cx, &cx.definitions[only], made)
                    && cx.definitions[only].member.is_none()
                    && value.size() < limits::ELEMENTS
                {
                    self.add_constants(&cx.lower(value), made, words, depth + 1);
                }
            }
            Kind::List(members) => {
                for member in members.iter().filter(|member| member.keyword.is_some()) {
                    self.add_constants(&member.expr, made, words, depth + 1);
                }
            }
            _ => {}
        }
    }

    fn word(&self, text: &str, span: Span) -> Word {
        Word { text: text.to_owned(), span: self.written(span) }
    }

    /// Where `span` is written, before macros are expanded.
    fn written(&self, span: Span) -> Span {
        self.input.written.map_or(span, |(_, map)| map.original(span))
    }
}

/// True if the code has `parameter*parameter` or `[ parameter, parameter ]`.
fn is_squared(cx: &Lowering, parameter: &Variable) -> bool {
    parameter.reads.windows(2).any(|pair| {
        let between =
            cx.source.get(pair[0].span.end..pair[1].span.start).unwrap_or_default().trim();
        let is_shape = || {
            pair[0]
                .node
                .parent()
                .is_some_and(|list| list.kind() == "array" && list.parts().len() == 2)
        };
        between == "*" || (between == "," && is_shape())
    })
}
