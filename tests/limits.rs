//! Input that is meant to exhaust the checker ends with a clear message or a right result.

#[path = "support/project.rs"]
#[allow(dead_code, reason = "other tests use the rest")]
mod project;

use std::time::Duration;

use assert_cmd::Command;
use project::{BINARY, Project, Run};

const MANY: usize = 100_000;

/// Runs the binary under caps that only a runaway reaches. The one on memory counts what can be
/// written to, and not the address space that the allocator reserves.
fn capped(project: &Project, arguments: &[&str]) -> Run {
    let mut command = Command::new(BINARY);
    if cfg!(target_os = "linux") {
        command = Command::new("sh");
        command.args(["-c", r#"ulimit -d 2000000 && ulimit -t 60 && exec "$0" "$@""#, BINARY]);
    }
    command.args(arguments).current_dir(project.path("")).env("RAYON_NUM_THREADS", "2");
    let output = command.timeout(Duration::from_secs(300)).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let code = output.status.code().unwrap_or_else(|| panic!("{}: {stderr}", output.status));
    Run { code, stdout, stderr }
}

/// How a language prints `VALUE` as a parameter, joins two strings, and gives `NAME` a `VALUE`.
struct Syntax {
    extension: &'static str,
    prefix: &'static str,
    print: &'static str,
    join: &'static str,
    define: &'static str,
    /// A statement with the specifier `%WIDTHd`.
    format: &'static str,
}

const LANGUAGES: [Syntax; 7] = [
    Syntax {
        extension: "js",
        prefix: "",
        print: "bench( `a:s=${VALUE}`, f );",
        join: "+",
        define: "var NAME = VALUE;\n",
        format: "bench( format( 'a:s=%WIDTHd', 1 ), f );",
    },
    Syntax {
        extension: "c",
        prefix: "c::",
        print: r##"void f() { printf( "# c::a:s=%s\n", VALUE ); }"##,
        join: " ",
        define: "#define NAME VALUE\n",
        format: r##"void f() { printf( "# c::a:s=%WIDTHd\n", 1 ); }"##,
    },
    Syntax {
        extension: "cpp",
        prefix: "cpp::",
        print: r##"void f() { std::cout << "# cpp::a:s=" << VALUE << std::endl; }"##,
        join: " ",
        define: "#define NAME VALUE\n",
        format: r##"void f() { std::printf( "# cpp::a:s=%WIDTHd\n", 1 ); }"##,
    },
    Syntax {
        extension: "f90",
        prefix: "fortran::",
        print: "print '(2A)', '# fortran::a:s=', VALUE\nend\n",
        join: "//",
        define: "character(*), parameter :: NAME = VALUE\n",
        format: "print '(A,IWIDTH)', '# fortran::a:s=', 1\nend\n",
    },
    Syntax {
        extension: "py",
        prefix: "python::",
        print: "print('# python::a:s=', VALUE, sep='')",
        join: "+",
        define: "NAME = VALUE\n",
        format: "print('# python::a:s=%WIDTHd' % 1)",
    },
    Syntax {
        extension: "jl",
        prefix: "julia::",
        print: "println( \"# julia::a:s=\", VALUE )\n",
        join: "*",
        define: "NAME = VALUE\n",
        format: "@printf( \"# julia::a:s=%WIDTHd\\n\", 1 )\n",
    },
    Syntax {
        extension: "R",
        prefix: "r::",
        print: "writeLines( paste0( '# r::a:s=', VALUE ) )\n",
        join: ",",
        define: "NAME <- paste0( VALUE )\n",
        format: "writeLines( sprintf( '# r::a:s=%WIDTHd', 1L ) )\n",
    },
];

impl Syntax {
    fn printing(&self, value: &str) -> String {
        self.print.replace("VALUE", value)
    }

    fn defining(&self, name: &str, value: &str) -> String {
        self.define.replace("NAME", name).replace("VALUE", value)
    }
}

fn project_with(extension: &str, source: &str) -> Project {
    let project = Project::new();
    project.write(&format!("benchmark.{extension}"), source);
    project
}

/// Asserts that there are findings, each of a limit and with `words` in its message.
#[track_caller]
fn stops(extension: &str, source: &str, words: &str) {
    let run = capped(&project_with(extension, source), &["check", "--format", "concise"]);
    let is_clear = |line: &str| line.contains("analysis-limit") && line.contains(words);
    assert!(
        !run.stdout.is_empty() && run.stdout.lines().all(is_clear),
        "{extension}: {:.400}{:.400}",
        run.stdout,
        run.stderr
    );
    assert_eq!(run.code, 0);
}

#[test]
fn nested_parentheses() {
    let value = format!("{}\"x\"{}", "(".repeat(MANY), ")".repeat(MANY));
    for syntax in &LANGUAGES {
        stops(syntax.extension, &syntax.printing(&value), " deep");
    }
}

#[test]
fn a_long_concatenation() {
    for syntax in &LANGUAGES {
        let value = vec!["\"x\""; MANY].join(if syntax.join == " " { "\n" } else { syntax.join });
        stops(syntax.extension, &syntax.printing(&value), "the rest is not checked");
    }
}

#[test]
fn nested_concatenations() {
    for syntax in &LANGUAGES {
        let open = match syntax.extension {
            // Adjacent literals don't nest.
            "c" => continue,
            "cpp" => "(s+".to_owned(),
            "R" => "paste0(s,".to_owned(),
            _ => format!("(s{}", syntax.join),
        };
        let value = format!("{}s{}", open.repeat(MANY), ")".repeat(MANY));
        stops(syntax.extension, &syntax.printing(&value), " deep");
    }
}

#[test]
fn nested_blocks() {
    let (open, close) = ("{ f( x );".repeat(MANY), "}".repeat(MANY));
    stops("js", &format!("{open} bench( 'a', f ); {close}"), "blocks nest more than 1000 deep");
}

#[test]
fn constants_defined_in_a_circle() {
    for syntax in &LANGUAGES {
        let source = syntax.defining("s", "t") + &syntax.defining("t", "s") + &syntax.printing("s");
        let run = capped(&project_with(syntax.extension, &source), &["list", "--format", "json"]);
        let names: Vec<_> = run.json().into_iter().map(|it| it["name"].clone()).collect();
        assert_eq!(names, [format!("{}a:s={{s}}", syntax.prefix)]);
    }
}

#[test]
fn a_string_that_doubles_60_times() {
    for (syntax, seed) in LANGUAGES.iter().flat_map(|it| [(it, "\"x\""), (it, "\"\"")]) {
        let doubling =
            |n| syntax.defining(&format!("s{}", n + 1), &format!("s{n}{}s{n}", syntax.join));
        let doublings: String = (0..60).map(doubling).collect();
        let source = syntax.defining("s0", seed) + &doublings + &syntax.printing("s60");
        stops(syntax.extension, &source, "the rest is not checked");
    }
}

#[test]
fn long_texts_in_each_iteration_of_a_loop() {
    let texts = format!("'{}',", r"\n".repeat(8000)).repeat(100);
    let source =
        format!("for ( i = 0; i < 1000; i++ ) {{ x = [ {texts} ]; bench( 'a:n='+i, f ); }}");
    let run = capped(&project_with("js", &source), &["list", "--expand"]);
    assert!(run.stdout.ends_with(" a:n={i}\n"), "{:.400}{:.400}", run.stdout, run.stderr);
}

#[test]
fn a_huge_width() {
    for syntax in &LANGUAGES {
        stops(syntax.extension, &syntax.format.replace("WIDTH", "999999999"), "longer than 16 KiB");
    }
}

#[test]
fn callers_that_double_60_times() {
    let step = |n| format!("function f{}( s ) {{ f{n}( s ); f{n}( s ); }}\n", n + 1);
    let steps: String = (0..60).map(step).collect();
    let source = format!("function f0( s ) {{ bench( s, f ); }}\n{steps}f60( 'a' );");
    stops("js", &source, "not checked");
}

/// A project with one faulty benchmark, which has to be reported whatever lies beside it.
fn neighbour() -> Project {
    let project = Project::new();
    project.write("a/benchmark/benchmark.py", "print('# py::a')");
    project
}

#[track_caller]
fn checks_the_neighbour(project: &Project, paths: &[&str]) -> Run {
    let run = capped(project, &[&["check", "--format", "concise"], paths].concat());
    assert_eq!(run.stdout.matches("unknown-language").count(), 1, "{}{}", run.stdout, run.stderr);
    run
}

#[test]
fn a_file_of_50_mb() {
    let project = neighbour();
    project.write("a/benchmark/benchmark.js", "bench( 'a', f );\n".repeat(3_000_000));
    let run = checks_the_neighbour(&project, &[]);
    assert!(run.stderr.contains("benchmark.js: the file is larger than 4 MiB"), "{}", run.stderr);
    assert_eq!(run.code, 2);
}

#[test]
#[cfg(unix)]
fn a_loop_of_symbolic_links() {
    use std::os::unix::fs::symlink;

    let project = neighbour();
    symlink("..", project.path("a/benchmark/up")).unwrap();
    symlink("benchmark.c", project.path("a/benchmark/benchmark.js")).unwrap();
    symlink("benchmark.js", project.path("a/benchmark/benchmark.c")).unwrap();
    checks_the_neighbour(&project, &[]);

    let run =
        checks_the_neighbour(&project, &["a/benchmark/benchmark.js", "a/benchmark/benchmark.py"]);
    assert!(
        run.stderr.contains("benchmark.js") && run.stderr.contains("symbolic links"),
        "{}",
        run.stderr
    );
    assert_eq!(run.code, 2);
}

#[test]
#[cfg(unix)]
fn named_pipes() {
    let project = neighbour();
    let pipes = ["a/benchmark/benchmark.js", "a/package.json"].map(|it| project.path(it));
    Command::new("mkfifo").args(pipes).assert().success();
    checks_the_neighbour(&project, &[]);

    let run =
        checks_the_neighbour(&project, &["a/benchmark/benchmark.js", "a/benchmark/benchmark.py"]);
    assert!(run.stderr.contains("benchmark.js: not a regular file"), "{}", run.stderr);
    assert_eq!(run.code, 2);
}
