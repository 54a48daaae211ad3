//! Random programs of loops, branches, helpers, aliases, macros, shared values and arguments with
//! side effects. No printed name is missed, each listed value is right or a hole, no correct name
//! is reported, and a safe fix changes nothing but names.

use std::collections::BTreeSet;

use benchname_grammar::Language;
use fastrand::Rng;

use crate::flow_syntax::{Syntax, syntax};
use crate::package::rounds;
use crate::project::Project;
use crate::readings::read_every_way;
use crate::running::output;

/// How many names with their surrounding code one program has.
const SCENES: usize = 60;

/// The text in front of each of the two values. Only the first pair gives no finding.
const SPELLINGS: [[&str; 2]; 5] = [
    [":len=", ",k="],
    [":k=", ",len="],
    ["::len=", ",k="],
    [":len=", ":k="],
    ["::a::b:len=", ",k="],
];

/// The code for the names with one base.
struct Scene {
    /// What its names start with.
    prefix: String,
    is_well_formed: bool,
    /// True if all its values can be known without running it.
    is_known: bool,
}

struct Generator {
    syntax: Syntax,
    random: Rng,
    top: Vec<String>,
    serial: usize,
    has_unfollowed_syntax: bool,
}

/// `template` with `body` for each `$BODY`, indented as that is.
fn with_body(template: &str, body: &str) -> String {
    let fill = |line: &str| match line.strip_suffix("$BODY") {
        Some(indent) => {
            body.lines().map(|it| format!("{indent}{it}")).collect::<Vec<_>>().join("\n")
        }
        None => line.to_owned(),
    };
    template.lines().map(fill).collect::<Vec<_>>().join("\n")
}

impl Generator {
    /// One of `parts`, with identifiers of its own.
    fn pick(&mut self, parts: &[&str], scene: &mut Scene) -> String {
        let parts: Vec<_> = parts
            .iter()
            .filter(|part| self.has_unfollowed_syntax || !part.starts_with('!'))
            .collect();
        let part = parts[self.random.usize(..parts.len())];
        scene.is_known &= !self.has_unfollowed_syntax && !part.starts_with('?');
        self.serial += 1;
        let numbered = part.trim_start_matches(['?', '!']).replace('@', &self.serial.to_string());
        numbered.replace(&format!("{}printf", self.serial), "@printf")
    }

    /// Moves the lines of `code` that start with `^` to the top level.
    fn hoist(&mut self, code: &str) -> String {
        self.top.extend(code.lines().filter_map(|it| it.strip_prefix('^')).map(str::to_owned));
        code.lines().filter(|it| !it.starts_with('^')).collect::<Vec<_>>().join("\n")
    }

    /// Adds a function with `body`, and gives its name.
    fn function(&mut self, body: &str) -> String {
        self.serial += 1;
        let name = format!("f{}", self.serial);
        self.top.push(with_body(&self.syntax.function.replace("$F", &name), body));
        name
    }

    /// Adds the functions of a scene, and gives the call that runs it.
    fn scene(&mut self, prefix: String) -> (Scene, String) {
        let spelling = self.random.usize(..2 * SPELLINGS.len()).saturating_sub(SPELLINGS.len());
        let [head, middle] = SPELLINGS[spelling];
        let [a, b] =
            [["n", "7"], ["n", "n+1"], ["n*2", "n"], ["bump()", "bump()"]][self.random.usize(..4)];
        let mut scene = Scene { prefix, is_well_formed: spelling < 2, is_known: a != "bump()" };
        let printer = self
            .pick(self.syntax.printers, &mut scene)
            .replace("$HEAD", &format!("{}{head}", scene.prefix));
        let mut code =
            self.hoist(&printer.replace("$MID", middle).replace("$A", a).replace("$B", b));
        for _ in 0..self.random.usize(..4) {
            let mut wrapper = self.pick(self.syntax.wrappers, &mut scene);
            if wrapper.contains("$F") {
                wrapper = wrapper.replace("$F", &self.function(&code));
            }
            code = self.hoist(&with_body(&wrapper, &code));
        }
        let call = self.syntax.call.replace("$F", &self.function(&code));
        (scene, call.replace("$N", &self.random.usize(1..9).to_string()))
    }
}

/// A program and its scenes. One with an odd `seed` also has syntax that is not followed.
fn generate(language: Language, seed: u64) -> (String, Vec<Scene>) {
    let mut generator = Generator {
        syntax: syntax(language),
        random: Rng::with_seed(seed),
        top: Vec::new(),
        serial: 0,
        has_unfollowed_syntax: seed % 2 == 1,
    };
    let prefix =
        if language == Language::JavaScript { String::new() } else { format!("{language}::") };
    let (scenes, calls): (Vec<_>, Vec<_>) =
        (0..SCENES).map(|it| generator.scene(format!("{prefix}scene{it}x"))).unzip();
    let program = generator.syntax.program.replace("$TOP", &generator.top.join("\n"));
    (with_body(&program, &calls.join("\n")) + "\n", scenes)
}

/// The names in `output`, and the other lines that are the same in every run.
fn split(output: &str) -> (Vec<&str>, Vec<&str>) {
    let lines = output.lines().filter(|it| !it.starts_with("  "));
    let (names, others): (Vec<_>, _) =
        lines.partition(|it| it.starts_with("# ") && it.contains("scene"));
    (names.into_iter().map(|it| &it[2..]).collect(), others)
}

/// Whether `listed` gives `printed`, for some values of its holes.
fn matches(listed: &str, printed: &str) -> bool {
    let Some((head, rest)) = listed.split_once('{') else { return listed == printed };
    let tail = rest.split_once('}').unwrap().1;
    printed.strip_prefix(head).is_some_and(|it| (0..=it.len()).any(|at| matches(tail, &it[at..])))
}

fn words(name: &str) -> BTreeSet<&str> {
    name.split([':', ',']).filter(|it| !it.is_empty()).collect()
}

fn holds(language: Language, seed: u64) {
    let (source, scenes) = generate(language, seed);
    let (files, path) = (Project::new(), format!("benchmark/flow.{}", syntax(language).extension));
    files.write("benchname.toml", "parameters.order = ['len', 'k']");
    files.write(&path, &source);
    read_every_way(language, &source, false, None);
    let before = output(&files, language, &path);
    let (printed, others) = split(&before);
    let listed = |arguments: &[&str]| -> Vec<String> {
        let objects = files.run(&[arguments, &["--format", "json"]].concat()).json();
        objects.iter().map(|it| it["name"].as_str().unwrap().to_owned()).collect()
    };
    let (plain, expanded) = (listed(&["list"]), listed(&["list", "--expand"]));
    for (name, list) in printed.iter().flat_map(|name| [(name, &plain), (name, &expanded)]) {
        assert!(list.iter().any(|it| matches(it, name)), "{language} {seed}: {name} is missed");
    }
    for name in &expanded {
        let is_right = printed.iter().any(|printed| matches(name, printed));
        assert!(is_right, "{language} {seed}: {name} is listed and never printed");
    }
    for scene in scenes.iter().filter(|it| it.is_known) {
        let of_scene = |it: &&str| it.starts_with(&scene.prefix);
        let expanded: BTreeSet<_> = expanded.iter().map(String::as_str).filter(of_scene).collect();
        assert_eq!(
            expanded,
            printed.iter().copied().filter(of_scene).collect(),
            "{language} {seed}"
        );
    }

    let findings = files.run(&["check", "--format", "json"]).json();
    assert!(!findings.is_empty());
    let lines: Vec<_> = source.lines().collect();
    for finding in
        findings.iter().filter(|it| it["severity"] == "error" || it["rule"] == "duplicate-name")
    {
        let line = usize::try_from(finding["line"].as_u64().unwrap()).unwrap();
        let near =
            lines[line.saturating_sub(4)..line].join("\n") + finding["message"].as_str().unwrap();
        let has_cause = scenes.iter().filter(|it| near.contains(&it.prefix)).any(|scene| {
            let names: Vec<_> = printed.iter().filter(|it| it.starts_with(&scene.prefix)).collect();
            !scene.is_well_formed || names.iter().collect::<BTreeSet<_>>().len() < names.len()
        });
        assert!(has_cause, "{language} {seed}: false alarm {finding}");
    }

    files.run(&["check", "--fix"]);
    assert_ne!(files.read(&path), source);
    let after = output(&files, language, &path);
    let (fixed, others_after) = split(&after);
    assert_eq!((fixed.len(), others_after), (printed.len(), others), "{language} {seed}");
    for (old, new) in printed.iter().zip(fixed) {
        assert_eq!(words(old), words(new), "{language} {seed}");
    }
}

fn holds_for_each_seed(language: Language) {
    (0..2 * rounds().end).for_each(|seed| holds(language, seed));
}

for_each_language!(holds_for_each_seed);
