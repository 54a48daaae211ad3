//! The words and the members that JavaScript mentions, found from its tokens alone.

use benchname_grammar::Span;
use rustc_hash::FxHashMap;

use crate::syntax::Node;
use crate::syntax::lexer::{Kind, Token, Tokens};

/// The sites of a file, each with the expression of its name, in the order of the source.
pub(super) struct Sites(Vec<(Span, Span)>);

impl Sites {
    pub(super) fn new(sites: impl Iterator<Item = (Span, Span)>) -> Self {
        let mut sites: Vec<_> = sites.collect();
        sites.sort_unstable();
        sites.dedup();
        Self(sites)
    }

    fn around(&self, span: Span) -> Option<(Span, Span)> {
        let before = self.0.partition_point(|it| it.0.start <= span.start);
        self.0[..before].last().copied().filter(|it| it.0.covers(span))
    }

    pub(super) fn is_in_name(&self, span: Span) -> bool {
        self.around(span).is_some_and(|(_, name)| name.covers(span))
    }

    /// The first site that starts after `site`.
    pub(super) fn after(&self, site: Span) -> Option<Span> {
        self.0.get(self.0.partition_point(|it| it.0.start < site.end)).map(|it| it.0)
    }
}

#[derive(Default)]
pub(super) struct Mentions<'d> {
    /// Identifiers, numbers and the contents of strings, each with its offset, in order.
    words: Vec<(usize, &'d str)>,
    /// The members, sorted. Each comes with the site that mentions it, or `None` for code that is
    /// outside all sites and so may serve any of them.
    members: Vec<(Option<Span>, &'d str)>,
    /// The parts of paths into `lib`, keyed by their [`plain`] spelling and their site.
    files: FxHashMap<(Option<Span>, String), &'d str>,
}

impl<'d> Mentions<'d> {
    pub(super) fn read(text: &'d str, sites: &Sites, root: &dyn Fn() -> Option<Node<'d>>) -> Self {
        let mut lexer = Tokens::new(text, 0);
        let mut tokens: Vec<_> = lexer.by_ref().filter(|it| it.kind != Kind::Comment).collect();
        if !lexer.is_done() {
            tokens = root().map_or(tokens, |root| tokens_of_tree(root, text));
        }

        let mut mentions = Self::default();
        let sign = |index: Option<usize>| match index.and_then(|it| tokens.get(it))?.kind {
            Kind::Sign(sign) => Some(sign),
            _ => None,
        };
        let mut brackets = Vec::new();
        for (index, &Token { kind, span }) in tokens.iter().enumerate() {
            let (before, after) = (sign(index.checked_sub(1)), sign(Some(index + 1)));
            let (word, is_member) = match kind {
                Kind::Word => {
                    let is_key = brackets.last() == Some(&b'{')
                        && matches!(before, Some(b'{' | b','))
                        && matches!(after, Some(b'}' | b',' | b':'));
                    let follows_dot = before == Some(b'.') && sign(index.checked_sub(2)) != before;
                    (&text[span], is_key || follows_dot)
                }
                Kind::String => {
                    (unquoted(&text[span]), (before, after) == (Some(b'['), Some(b']')))
                }
                Kind::Sign(bracket @ (b'(' | b'[' | b'{')) => {
                    brackets.push(bracket);
                    continue;
                }
                Kind::Sign(b')' | b']' | b'}') => {
                    brackets.pop();
                    continue;
                }
                _ => continue,
            };
            let around = sites.around(span);
            if around.is_some_and(|(_, name)| name.covers(span)) {
                continue;
            }
            let site = around.map(|it| it.0);
            mentions.words.push((span.start, word));
            mentions.members.extend(is_member.then_some((site, word)));
            if kind == Kind::String {
                // The path may be given in parts, as in `join( __dirname, 'lib', 'assign.js' )`.
                let follows_lib = before == Some(b',')
                    && mentions.words.iter().nth_back(1).is_some_and(|it| it.1.ends_with("lib"));
                let path = word.split_once("lib/").map(|it| it.1).or(follows_lib.then_some(word));
                for part in path.into_iter().flat_map(|it| it.split(['.', '/'])) {
                    mentions.files.insert((site, plain(part)), part);
                }
            }
        }
        mentions.members.sort_unstable();
        mentions.members.dedup();
        mentions
    }

    pub(super) fn has_member(&self, site: Span, word: &str) -> bool {
        [Some(site), None].into_iter().any(|site| {
            self.members.binary_search(&(site, word)).is_ok()
                || self.files.contains_key(&(site, plain(word)))
        })
    }

    pub(super) fn member_like(&self, site: Span, word: &str) -> Option<&'d str> {
        [Some(site), None].into_iter().find_map(|site| {
            let from = &self.members[self.members.partition_point(|it| it.0 < site)..];
            let mut members = from.iter().take_while(|it| it.0 == site).map(|it| it.1);
            let member = members.find(|it| letters(it).eq(letters(word)));
            member.or_else(|| self.files.get(&(site, plain(word))).copied())
        })
    }

    pub(super) fn words_in(&self, span: Span) -> impl Iterator<Item = &'d str> {
        let from = &self.words[self.words.partition_point(|it| it.0 < span.start)..];
        from.iter().take_while(move |it| it.0 < span.end).map(|it| it.1)
    }
}

fn letters(word: &str) -> impl Iterator<Item = char> {
    word.chars().filter(|c| !matches!(c, '_' | '-')).map(|c| c.to_ascii_lowercase())
}

/// The spelling that `to_json` and `toJSON` share.
fn plain(word: &str) -> String {
    letters(word).collect()
}

/// The text of a string literal without its quotes.
pub(super) fn unquoted(literal: &str) -> &str {
    literal.trim_matches(['\'', '"', '`'])
}

/// The tokens of a source that has something the lexer can't read, such as a regular expression.
fn tokens_of_tree(root: Node, text: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    root.walk(|node| {
        let span = node.span();
        let kind = match node.kind() {
            "comment" | "regex" => return false,
            "string" | "string_fragment" => Kind::String,
            "template_string" if node.part("template_substitution").is_none() => Kind::String,
            _ if node.size() > 1 => return true,
            _ if text[span].starts_with(|c: char| c.is_alphanumeric() || "_$#".contains(c))
                && &text[span] != "${" =>
            {
                Kind::Word
            }
            _ => {
                let signs = text[span].bytes().map(|it| Token { kind: Kind::Sign(it), span });
                tokens.extend(signs);
                return false;
            }
        };
        tokens.push(Token { kind, span });
        false
    });
    tokens
}
