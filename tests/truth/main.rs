//! Whole packages, right and wrong, as stdlib writes them. The findings depend on what the code
//! does, and not on how it is written.
//!
//! A round rewrites each sample at random, with its number as the seed. For a long run:
//!
//!     BENCHNAME_ROUNDS=200 cargo test --test truth

#[path = "../support/project.rs"]
#[allow(dead_code, reason = "other tests use the rest")]
mod project;
mod right;
mod sample;
mod wrong;

use fastrand::Rng;

use project::Project;
use sample::{Rewrites, Sample};

/// The folder of the package with this index.
fn folder(index: usize) -> String {
    format!("lib/node_modules/@stdlib/n{index}/work")
}

fn lay(samples: &[(&Sample, Rewrites)]) -> Project {
    let project = Project::new();
    for (index, (sample, rewrites)) in samples.iter().enumerate() {
        let manifest = format!(r#"{{ "name": "@stdlib/n{index}/work" }}"#);
        project.write(&format!("{}/package.json", folder(index)), manifest);
        for (path, text) in sample.files(rewrites) {
            project.write(&format!("{}/{path}", folder(index)), text);
        }
    }
    project
}

/// Asserts that each sample has the finding that it is listed with, and no other.
#[track_caller]
fn assert_findings(samples: &[(&Sample, Rewrites)]) {
    let project = lay(samples);
    let findings = project.run(&["check", "--format", "json"]).json();
    let mut failures = Vec::new();
    for (index, (sample, rewrites)) in samples.iter().enumerate() {
        let path = format!("{}/{}", folder(index), sample.path);
        let own: Vec<_> = findings.iter().filter(|finding| finding["path"] == path).collect();
        let rules: Vec<_> = own.iter().map(|finding| finding["rule"].as_str().unwrap()).collect();
        if rules != sample.rule.as_slice() {
            failures.push(format!(
                "{}, {rewrites:?}: {own:?}\n{}",
                sample.title,
                project.read(&path)
            ));
        }
    }
    assert!(failures.is_empty(), "{} fail:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn right_packages_get_no_finding() {
    let samples = right::samples();
    assert_findings(&Vec::from_iter(samples.iter().map(|sample| (sample, Rewrites::default()))));
}

#[test]
fn wrong_packages_get_one_finding_and_the_first_fixes_end_at_the_right_name() {
    let samples = wrong::samples();
    let plain: Vec<_> = samples.iter().map(|sample| (sample, Rewrites::default())).collect();
    assert_findings(&plain);
    let project = lay(&plain);
    project.run(&["check", "--fix", "--unsafe-fixes"]);
    for (index, sample) in samples.iter().enumerate() {
        let fixed = project.read(&format!("{}/{}", folder(index), sample.path));
        assert_eq!(fixed, sample.fixed().benchmark(&Rewrites::default()), "{}", sample.title);
    }
}

#[test]
fn a_rewrite_that_keeps_the_behaviour_keeps_the_findings() {
    let rounds = std::env::var("BENCHNAME_ROUNDS").map_or(8, |rounds| rounds.parse().unwrap());
    let samples = [right::samples(), wrong::samples()].concat();
    for seed in 0..rounds {
        let mut random = Rng::with_seed(seed);
        let rewritten = samples.iter().map(|sample| (sample, Rewrites::random(&mut random)));
        assert_findings(&Vec::from_iter(rewritten));
    }
}
