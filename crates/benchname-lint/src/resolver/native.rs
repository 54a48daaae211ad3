//! Whether a name should have the facet `native`.

use benchname_grammar::vocabulary::NATIVE;
use benchname_grammar::{Language, Part, Role};

use super::claims::{Claim, Dispute, Witness};
use super::readings::{is_of_stdlib, is_plain_c_file, own_functions};
use super::verdict::{Mistake, Verdict};
use crate::witnesses::Description;
use crate::words::spelling::is_typo;

pub(super) fn judge<'p>(own: &Description<'_, 'p>) -> Option<Verdict<'p>> {
    // In JavaScript, `:native` is a method that is not used.
    let last = if is_plain_c_file(own) { Role::Method } else { Role::Facet };
    let mut parts = own.parsed.parts().iter();
    let part = parts.find(|part| part.role <= last && own.text(part.span) == NATIVE);
    let Some(range) = part.map(|part| part.span) else { return missing(own) };
    let span = own.name.locate(range);
    if let Some(folder) = &own.path.wrong_folder {
        return Some(Mistake::NativeFolder(folder.clone()).at(span));
    }
    if own.path.is_native && own.code.is_baseline() {
        return None;
    }
    let mut claims = claims(own);
    if is_plain_c_file(own) {
        claims.push(Claim::new(Witness::Path, None));
    }
    let dispute = Dispute::weigh(Some(NATIVE), range, claims)?;
    Some(Mistake::Native(dispute).at(span))
}

fn missing<'p>(own: &Description<'_, 'p>) -> Option<Verdict<'p>> {
    let claims = claims(own);
    if claims.iter().all(|claim| claim.value.is_none()) || !needs_facet(own) {
        return None;
    }
    let dispute = Dispute::weigh(None, own.name.whole(), claims)?;
    // The constant that gives the base is not at fault.
    let base = own.name.locate(own.parsed.word(Role::Base)?.1);
    let span = if own.name.site.covers(base) { base } else { own.name.extent() };
    Some(Mistake::Native(dispute).at(span))
}

fn claims(own: &Description) -> Vec<Claim> {
    let mut claims = Vec::new();
    if own.is_javascript()
        && let Some((is_addon, span)) = own.code.times_addon()
    {
        claims.push(Claim::of_code(is_addon.then_some(NATIVE), span));
    }
    if own.path.is_native {
        claims.push(Claim::new(Witness::Path, Some(NATIVE)));
    }
    claims
}

/// False for a baseline, and where the results have no others to merge with.
fn needs_facet(own: &Description) -> bool {
    if own.name.may_hide_components() || own.code.is_baseline() {
        return false;
    }
    if !own.path.is_native && !own.package.surroundings.library().has_addon() {
        return false;
    }
    if own.is_javascript() {
        let mut files = own.package.files.iter();
        return files
            .any(|f| f.is(Language::JavaScript) && !f.is_native() && !f.names().is_empty());
    }
    let mut functions = own.code.c_functions().peekable();
    let is_baseline = functions.peek().is_some()
        && !functions.any(|(name, _)| is_of_stdlib(name))
        && own_functions(own).next().is_none();
    !is_baseline && own.code.loads().iter().any(|header| header.path.starts_with("stdlib/"))
}

/// In a native file whose name lacks the facet: the word that is meant as it.
pub(super) fn misspelled<'p>(own: &Description<'_, 'p>) -> Option<Verdict<'p>> {
    let parts = own.parsed.parts();
    let has_facet =
        parts.iter().any(|part| part.role <= Role::Facet && own.text(part.span) == NATIVE);
    if !own.path.is_native || has_facet || own.code.is_baseline() {
        return None;
    }
    let is_meant = |part: &&Part| match (part.role, own.text(part.span)) {
        (Role::Base, word) => is_typo(word, NATIVE) && own.parsed.word(Role::Facet).is_some(),
        (Role::Facet | Role::Method, word) => word.starts_with(NATIVE) || is_typo(word, NATIVE),
        _ => false,
    };
    let part = *parts.iter().find(is_meant)?;
    Some(Mistake::MisspelledNative(part).at(own.name.locate(part.span)))
}
