//! Groups the names that a run prints into templates. Two names belong to one template if they
//! have the same site and callers, and differ only in derived values.

use std::sync::Arc;

use benchname_grammar::Span;
use rustc_hash::FxHashMap;

use super::expansion::Expansion;
use super::generalize::{self, Cut};
use super::name::Template;
use super::tap_line;
use crate::benchmark::Describer;
use crate::evaluation::Input;
use crate::evaluation::flaw::FlawKind;
use crate::evaluation::printed::Printed;
use crate::evaluation::text::Origin;

/// One name that is printed: all that its statement prints, and the range of the name in that.
pub(super) type Occurrence<'p> = (&'p Printed, Span);

struct NameGroup<'p> {
    /// The occurrence with the most flaws, which the template is made from.
    model: Occurrence<'p>,
    cuts: Vec<Cut>,
    /// Each with the fingerprints of what its timed code is given, for each time that it is printed.
    expansions: Vec<(Expansion, Vec<&'p [f64]>)>,
}

/// The templates of `occurrences`. Each comes with the position of its name within its statement.
pub(super) fn templates(
    input: Input,
    describer: &mut Describer,
    occurrences: &[(Occurrence, usize)],
) -> Vec<Template> {
    let mut groups: Vec<NameGroup> = Vec::new();
    let (mut by_outline, mut by_text) = (FxHashMap::default(), FxHashMap::default());
    for &((printed, name), position) in occurrences {
        let (text, place) = (&printed.text, (printed.site, printed.callers(), position));
        let &mut (group, index) = by_text.entry((place, &text.string[name])).or_insert_with(|| {
            let expansion = Expansion::new(printed, name);
            let cuts = if has_misplaced_arguments(printed, name) {
                generalize::all_values(text, name)
            } else {
                generalize::parameter_values(text, name, &expansion)
            };
            let outline = generalize::outline(text, name, &cuts);
            let index = *by_outline.entry((place, outline)).or_insert(groups.len());
            match groups.get_mut(index) {
                None => {
                    groups.push(NameGroup { model: (printed, name), cuts, expansions: Vec::new() })
                }
                Some(group) if flaw_count(printed) > flaw_count(group.model.0) => {
                    (group.model, group.cuts) = ((printed, name), cuts);
                }
                Some(_) => {}
            }
            groups[index].expansions.push((expansion, Vec::new()));
            (index, groups[index].expansions.len() - 1)
        });
        let (expansion, inputs) = &mut groups[group].expansions[index];
        inputs.extend((expansion.guard == printed.guard).then(|| printed.fingerprints()));
        expansion.guard = expansion.guard.min(printed.guard);
    }
    groups.into_iter().map(|group| template(input, describer, group)).collect()
}

/// True if a value may stand where a word belongs. It still gives one template, so that a fix of
/// the arguments leaves the number of names as it is.
fn has_misplaced_arguments(printed: &Printed, name: Span) -> bool {
    let text = &printed.text;
    let mut packages = text.pieces_in(name).filter(|piece| matches!(piece.origin, Origin::Package));
    packages.next().is_some_and(|first| text.string[..first.range.start].ends_with('='))
        || printed.flaws.iter().any(|flaw| matches!(flaw.kind, FlawKind::Format(_)))
}

fn flaw_count(printed: &Printed) -> usize {
    let blanks =
        printed.text.pieces.iter().filter(|piece| matches!(piece.origin, Origin::Blank(_)));
    printed.flaws.len() + blanks.count()
}

fn template(input: Input, describer: &mut Describer, group: NameGroup) -> Template {
    let NameGroup { model: (printed, name), cuts, expansions } = group;
    let benchmark = describer.describe(printed);
    let with_holes = |cuts: &[Cut]| {
        let (text, name) = generalize::apply(input, &printed.text, name, cuts);
        let flaws = tap_line::flaws(printed, &text, name);
        Template {
            benchmark: benchmark.clone(),
            ..Template::new(printed, text, name, flaws, input.cx.source)
        }
    };
    let all = generalize::all_values(&printed.text, name);
    let outline = |cuts| generalize::outline(&printed.text, name, cuts);
    let general = (outline(&all) != outline(&cuts)).then(|| Arc::new(with_holes(&all)));
    let call = |invocation: &Option<Arc<_>>| {
        invocation.as_deref().map(|made: &crate::evaluation::printed::Invocation| made.call)
    };
    let expansions = expansions.into_iter().map(|(mut expansion, inputs)| {
        expansion.has_several_inputs = differ(&inputs);
        // The values must be those of the call that the template describes.
        let is_described = call(&expansion.invocation) == call(&printed.invocation);
        expansion.invocation = expansion.invocation.filter(|_| is_described);
        expansion
    });
    Template { general, expansions: expansions.collect(), ..with_holes(&cuts) }
}

/// True if the lists of inputs differ in more than a counter of repeats.
fn differ(inputs: &[&[f64]]) -> bool {
    let shortest = inputs.iter().map(|input| input.len()).min().unwrap_or(0);
    (0..shortest).any(|position| {
        let mut values: Vec<_> = inputs.iter().map(|input| input[position]).collect();
        values.sort_by(f64::total_cmp);
        values.windows(2).any(|pair| ![0.0, 1.0].contains(&(pair[1] - pair[0])))
    })
}
