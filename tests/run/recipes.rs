//! The variables and the libraries of stdlib's recipes.

use std::fs;

use crate::checkout::{Checkout, Layout, Run, write};

/// A C or C++ benchmark that prints `RATE` as its rate, after `head`.
fn source(head: &str, name: &str) -> String {
    format!(
        r##"#include <stdio.h>
        {head}
        int main() {{
            printf("# {name}\n");
            printf("---\niterations: 7\nelapsed: 1\nrate: %d\n...\nok\n", RATE);
        }}"##
    )
}

fn run_with(checkout: &Checkout, path: &str, variables: &[(&str, &str)]) -> Run {
    let mut command = checkout.benchname(&["run", path, "--format=csv"]);
    command.envs(variables.iter().copied()).output().unwrap().into()
}

#[test]
fn blas_chooses_the_sources_and_the_users_own_variables_stay() {
    let checkout = Checkout::new(Layout::Standalone);
    let conf = |blas| {
        format!(r#"{{ "blas": "{blas}", "src": ["./src/rate{blas}.c"], "dependencies": [] }}"#)
    };
    let fields = r#""options": { "blas": "" }, "fields": [{ "field": "src", "resolve": true }]"#;
    checkout.write(
        "manifest.json",
        &format!(r#"{{ {fields}, "confs": [{}, {}] }}"#, conf(""), conf("openblas")),
    );
    checkout.write("src/rate.c", "int RATE = 1;");
    checkout.write("src/rateopenblas.c", "#include <cblas.h>");
    checkout.write("deps/build/openblas_0_2/cblas.h", "int RATE = 2;");
    checkout.write("benchmark/c/own.c", "int RATE = 3;");
    checkout.write("benchmark/c/benchmark.c", &source("extern int RATE;", "c::sum"));
    for (variable, rate) in
        [(("BLAS", ""), "1"), (("BLAS", "openblas"), "2"), (("SOURCE_FILES", "own.c"), "3")]
    {
        let run = run_with(&checkout, "benchmark/c", &[variable]);
        run.assert_cells(&["c"]);
        assert_eq!(run.cells()["c"]["median"], rate);
    }
}

#[test]
fn node_and_node_gyp_get_what_the_recipes_give_them() {
    let checkout = Checkout::new(Layout::Standalone);
    let check = "require('assert')(global.gc && process.env.NODE_ENV === 'benchmark');";
    checkout.replace("benchmark/benchmark.js", "\"use strict\";", check);
    let run = run_with(
        &checkout,
        "benchmark/benchmark.js:11",
        &[("NODE", "node --expose-gc"), ("NODE_ENV", "")],
    );
    run.assert_cells(&["::short javascript"]);

    let variables = [
        ("NODE_GYP", "sh -c 'echo \"$GYP_DEFINES\" >&2; exit 1'"),
        ("BLAS", "openblas"),
        ("BLAS_DIR", "/opt/a b"),
        ("SIMD", "hwy"),
    ];
    run_with(&checkout, "benchmark/benchmark.native.js", &variables)
        .assert_says(2, &["blas=openblas blas_dir='/opt/a b' simd=hwy"]);
}

#[test]
fn a_recent_boost_is_found_where_stdlib_downloads_it_and_builds() {
    let checkout = Checkout::new(Layout::Monorepo);
    let header = "#define BOOST_VERSION 109100\n#define RATE 7\nstatic_assert(__cplusplus > 201103L, \"\");\n";
    write(&checkout.root.join("deps/build/boost_1/boost/version.hpp"), header);
    checkout.write(
        "benchmark/cpp/boost/benchmark.cpp",
        &source("#include <boost/version.hpp>", "cpp::boost::sum"),
    );
    let rules = "CXXFLAGS ?= \\\n\t-std=c++11\na.out: benchmark.cpp $(BOOST)\n\t$(CXX) $(CXXFLAGS) -I $(BOOST) $<\nrun: a.out\n\t./$<\n";
    checkout.write("benchmark/cpp/boost/Makefile", rules);
    checkout.commit();
    let run = checkout.against_head(&["benchmark/cpp", "--all", "--runs=1"]);
    run.assert_cells(&["cpp::boost HEAD", "cpp::boost working tree"]);
}

#[test]
fn cephes_is_found_where_stdlib_downloads_it() {
    let checkout = Checkout::new(Layout::Monorepo);
    let cephes = checkout.root.join("deps/build/netlib_cephes/cephes/cmath");
    write(&cephes.join("rate.c"), "int RATE = 7;");
    write(&cephes.join("test.c"), "int main() {}");
    checkout.write("benchmark/c/cephes/benchmark.c", &source("extern int RATE;", "c::cephes::sum"));
    checkout.write(
        "benchmark/c/cephes/Makefile",
        "a.out:\n\t$(CC) $(CEPHES_SRC) benchmark.c\nrun:\n\t./a.out\n",
    );
    checkout.run(&["benchmark/c/cephes"]).assert_cells(&["c::cephes"]);

    // stdlib's own list leaves out the files that do not link.
    write(&cephes.join("clash.c"), "int RATE = 8;");
    let list = "deps_cephes_src := \\\n\tcmath/rate.c\n\n# Next\n";
    write(&checkout.root.join("tools/make/lib/install/cephes_netlib.mk"), list);
    assert_eq!(checkout.run(&["benchmark/c/cephes"]).cells()["c::cephes"]["median"], "7");
}

#[test]
fn results_and_markdown_state_the_commits_and_the_tools() {
    let checkout = Checkout::clocked();
    checkout.touch("lib/costs.js");
    let mut command =
        checkout.benchname(&["run", "--against=HEAD", "--runs=1", "--format=markdown"]);
    let markdown = Run::from(command.arg("--output=../out.tap").output().unwrap()).stdout;
    let commit = checkout.git(&["rev-parse", "HEAD"]);
    let node = Run::from(checkout.command("node").arg("--version").output().unwrap()).stdout;
    let [old, new] = ["out.before.tap", "out.tap"]
        .map(|name| fs::read_to_string(checkout.outside(name)).unwrap());
    assert!(new.contains(" with changes") && !old.contains(" with changes"));
    for text in [markdown, old, new] {
        for fact in [commit.trim(), node.trim(), "C compiler", "CPU"] {
            assert!(text.contains(fact), "{fact} is not in {text}");
        }
    }
}
