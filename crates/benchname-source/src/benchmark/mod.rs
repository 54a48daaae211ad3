//! Stage 4: the code that belongs to the benchmark behind a JavaScript or C name.
//!
//! This says where that code is and what it mentions, which can only excuse a name. The values that
//! reach its timed code come from the evaluator: see [`Expansion::timed`](crate::Expansion::timed).

use std::sync::Arc;

use benchname_grammar::{Language, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::evaluation::Input;
use crate::evaluation::printed::{Invocation, Printed};
use crate::limits;
use crate::program::{Call, Definition, Effect, Function, Harness, StepKind, VariableId};
use crate::syntax::Node;

/// The code of one benchmark.
#[derive(Debug, Default)]
pub struct BenchmarkCode {
    /// The arguments of the call that makes it (JavaScript) or runs it (C). Each
    /// [`Expansion`](crate::Expansion) has their values.
    pub given: Vec<Given>,
    /// Its code, with the definitions of all that it uses. One span may hold another.
    pub spans: Vec<Span>,
    /// The members that this code uses, set-up included. Sorted.
    pub members: Vec<String>,
    /// Those of them that its timed code uses.
    pub timed_members: Vec<String>,
    /// True if it calls a member that is chosen at run time, as in `x[ name ]()`.
    pub has_computed_call: bool,
}

/// One argument that a benchmark is given.
#[derive(Debug)]
pub struct Given {
    /// The parameter that takes it.
    pub parameter: String,
    /// Its source.
    pub span: Span,
    /// True if it bounds the timed loop, and so is not an input.
    pub counts_iterations: bool,
}

/// A module or a header that a file loads.
#[derive(Clone, Debug)]
pub struct Load {
    /// Its path. Empty if that is not known.
    pub path: String,
    /// The code that loads it.
    pub span: Span,
}

/// Finds the code of the benchmarks of one file.
pub(crate) struct Describer<'d, 't> {
    input: Input<'d, 't>,
    /// Keyed by the call that makes or runs the benchmark, or else by its callback.
    cache: FxHashMap<Span, Option<Arc<BenchmarkCode>>>,
    /// How many more nodes may be visited.
    budget: usize,
}

impl<'d, 't> Describer<'d, 't> {
    pub(crate) fn new(input: Input<'d, 't>) -> Self {
        let budget = limits::steps_per_file(input.cx.source.len());
        Self { input, cache: FxHashMap::default(), budget }
    }

    pub(crate) fn loads(&self) -> Vec<Load> {
        let loads = self.input.cx.front.lower.loads(self.input.cx).into_iter();
        loads.map(|(path, span)| Load { path, span: self.input.written_span(span) }).collect()
    }

    /// The code of the benchmark that has the name `printed`, if it is found.
    pub(crate) fn describe(&mut self, printed: &Printed) -> Option<Arc<BenchmarkCode>> {
        let cx = self.input.cx;
        let invocation = printed.invocation.as_deref();
        let key = invocation.map(|made| made.call).or(printed.callback)?;
        if let Some(known) = self.cache.get(&key) {
            return known.clone();
        }
        let call = cx.program.call_at(key).filter(|_| invocation.is_some());
        let code = match cx.front.harness {
            Some(harness) => self.of_callback(harness, cx.root.named_around(key), call),
            None if cx.front.language == Language::C => self.of_function(invocation?, printed),
            None => None,
        };
        let code = code.map(|mut code| {
            code.given = call.map(|call| self.given(call)).unwrap_or_default();
            Arc::new(code)
        });
        self.cache.insert(key, code.clone());
        code
    }

    fn of_function(&self, invocation: &Invocation, printed: &Printed) -> Option<BenchmarkCode> {
        let function = self.input.cx.functions[invocation.function].span;
        // A function that prints names may hold the code of several benchmarks.
        if function.covers(printed.site) {
            return Some(BenchmarkCode::default());
        }
        let spans = [function, invocation.call].map(|span| self.input.written_span(span));
        Some(BenchmarkCode { spans: spans.into(), ..BenchmarkCode::default() })
    }

    /// `root` is the harness's callback, or the `call` that makes it.
    fn of_callback(
        &mut self,
        harness: &dyn Harness,
        root: Node<'t>,
        call: Option<&Call<'t>>,
    ) -> Option<BenchmarkCode> {
        let cx = self.input.cx;
        let (nodes, variables) = self.used_by(root, call)?;
        let spans: Vec<_> = nodes.iter().map(|node| node.span()).collect();
        let timed = self.timed_spans(&spans);
        let (mut members, mut timed_members) = (Vec::new(), Vec::new());
        for root in nodes {
            root.walk(|node| {
                if node.size() > 1 || node.is_named() {
                    let member = harness.member_used_by(cx, node);
                    members.extend(member);
                    if member.is_some() && timed.iter().any(|span| span.covers(node.span())) {
                        timed_members.extend(member);
                    }
                }
                true
            });
        }
        // Set-up code elsewhere may use a member of one of its variables.
        for variable in variables.into_iter().map(|id| &cx.variables[id]) {
            let reads =
                variable.reads.iter().filter(|read| !cx.functions[read.function].is_deferred);
            members
                .extend(reads.filter_map(|read| harness.member_used_by(cx, read.node.parent()?)));
            members.extend(
                cx.definitions_of(variable).filter_map(|write| Some(cx.text(write.member?))),
            );
        }
        Some(BenchmarkCode {
            given: Vec::new(),
            has_computed_call: members.contains(&""),
            members: sorted(members),
            timed_members: sorted(timed_members),
            spans,
        })
    }

    /// `root` and the definitions of all that it uses, and the variables that lead to those. `None`
    /// if that is more than the budget allows.
    fn used_by(
        &mut self,
        root: Node<'t>,
        made: Option<&Call<'t>>,
    ) -> Option<(Vec<Node<'t>>, FxHashSet<VariableId>)> {
        let cx = self.input.cx;
        let (mut nodes, mut variables) = (vec![root], FxHashSet::default());
        let mut next = 0;
        while let Some(&node) = nodes.get(next) {
            next += 1;
            self.budget = self.budget.checked_sub(node.size())?;
            for id in cx.variables_in(node.span()) {
                let variable = &cx.variables[id];
                if node.span().covers(cx.functions[variable.owner].span) || !variables.insert(id) {
                    continue;
                }
                let cost = variable.definitions.len() + variable.reads.len() / 8;
                self.budget = self.budget.checked_sub(cost)?;
                nodes.extend(variable.functions.iter().filter_map(|&id| cx.functions[id].node));
                for definition in cx.definitions_of(variable) {
                    nodes.extend(self.values_of(definition, made));
                }
            }
        }
        Some((nodes, variables))
    }

    /// The code whose value `definition` gives to its variable, or stores in it. A parameter gets
    /// the argument of the call that `made` the benchmark, or else those of all calls.
    fn values_of(&self, definition: &Definition<'t>, made: Option<&Call<'t>>) -> Vec<Node<'t>> {
        let cx = self.input.cx;
        if definition.effect != Effect::Parameter {
            return vec![definition.value.unwrap_or_else(|| cx.root.named_around(definition.span))];
        }
        if made.is_some_and(|call| call.target == Some(definition.function)) {
            return Vec::new();
        }
        let references = cx.functions[definition.function].references.iter();
        let calls = references.filter_map(|&callee| cx.calls_in(callee).next());
        calls.flat_map(|call| cx.arguments(call.node)).map(|argument| argument.value).collect()
    }

    /// The timed code within `spans`, and the functions of the file that it uses.
    fn timed_spans(&self, spans: &[Span]) -> Vec<Span> {
        let cx = self.input.cx;
        let mut timed = Vec::new();
        for &span in spans {
            let first = cx.functions.partition_point(|function| function.span.start < span.start);
            let inside = cx.functions[first..].iter().take_while(|f| f.span.start < span.end);
            timed.extend(inside.flat_map(|function| &function.timed));
        }
        let (mut seen, mut next) = (FxHashSet::default(), 0);
        while let Some(&span) = timed.get(next) {
            next += 1;
            let used = cx.variables_in(span).flat_map(|id| &cx.variables[id].functions);
            timed.extend(used.filter(|&&id| seen.insert(id)).map(|&id| cx.functions[id].span));
        }
        timed
    }

    fn given(&self, call: &Call<'t>) -> Vec<Given> {
        let cx = self.input.cx;
        let Some(function) = call.target.map(|id| &cx.functions[id]) else { return Vec::new() };
        let loop_tests = timed_loop_tests(function);
        let mut given = Vec::new();
        for (position, argument) in cx.arguments(call.node).into_iter().enumerate() {
            let definition = function.parameters.get(position).copied().flatten();
            let parameter = definition.map(|index| &cx.variables[cx.definitions[index].variable]);
            let mut reads = parameter.into_iter().flat_map(|parameter| &parameter.reads);
            given.push(Given {
                parameter: parameter.map_or("", |parameter| parameter.name).to_owned(),
                span: self.input.written_span(argument.value.span()),
                counts_iterations: reads
                    .any(|read| loop_tests.iter().any(|test| test.covers(read.span))),
            });
        }
        given
    }
}

/// The conditions of the outermost loops in the timed code of `function`.
fn timed_loop_tests(function: &Function) -> Vec<Span> {
    let mut tests = Vec::new();
    for step in &function.steps {
        if let StepKind::Loop(the_loop) = &step.kind
            && function.timed.iter().any(|timed| timed.covers(step.span))
        {
            tests.extend(the_loop.test.as_ref().map(|test| test.node.span()));
        }
    }
    tests
}

fn sorted(mut names: Vec<&str>) -> Vec<String> {
    names.sort_unstable();
    names.dedup();
    names.into_iter().map(str::to_owned).collect()
}
