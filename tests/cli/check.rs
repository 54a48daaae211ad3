use crate::project::{Project, SCAL, script};

#[test]
fn the_sample_package() {
    let mut command = assert_cmd::Command::new(crate::project::BINARY);
    let run = command.args(["check", "examples", "--format", "concise"]).assert().code(1);
    insta::assert_snapshot!(String::from_utf8_lossy(&run.get_output().stdout), @"
    examples/scale/benchmark/benchmark.js:42:30: warning[inconsistent-parameter-order]: most of the package's names have the order `dtype`, `len`
    examples/scale/benchmark/c/benchmark.c:27:40: error[component-order]: the method comes before the parameters, but `ndarray` follows them
    examples/scale/benchmark/python/benchmark.py:20:17: warning[inconsistent-parameter-name]: `dtpye` looks like a misspelling of `dtype`; rename it
    ");
}

#[test]
fn the_exit_code_follows_the_worst_finding() {
    let project = Project::package();
    project.benchmark("a.js", script(&["'%s:shape=[1,2]', pkg"]));
    let run = project.run(&["check", "--deny-warnings"]);
    assert_eq!((run.code, run.stdout.as_str()), (0, ""));
    assert_eq!(run.stderr, "Checked 1 name in 1 file: no problems (1 hint not shown).\n");
    assert_eq!(project.run(&["check", "--strict"]).code, 1);

    project.benchmark("b.js", script(&["'%s:length=1', pkg"]));
    assert_eq!(project.run(&["check"]).code, 0);
    assert_eq!(project.run(&["check", "--deny-warnings"]).code, 1);
    assert_eq!(project.run(&["check", "missing.js"]).code, 2);
}

#[test]
fn select_and_ignore() {
    let project = Project::package();
    project.benchmark("a.c", "puts( \"# c::cephes::scal\" );\nputs( \"# c::scal::len=1\" );");
    assert_eq!(project.findings(&[]), ["a.c:2 parameter-in-facets"]);
    assert_eq!(project.findings(&["--select", "library-as-base"]), ["a.c:1 library-as-base"]);
    assert_eq!(project.findings(&["--ignore", "empty-component,parameter-in-facets"]), [""; 0]);
    let run = project.run(&["check", "--select", "libary-as-base"]);
    assert!(
        run.code == 2 && run.stderr.contains("the nearest is `library-as-base`"),
        "{}",
        run.stderr
    );
}

#[test]
fn one_file_has_the_findings_that_it_has_in_the_tree() {
    let project = Project::package();
    let paths = [
        project.benchmark("benchmark.js", script(&["'%s:len=%d', pkg, 5", "'%s:b=1,a=2', pkg"])),
        project.benchmark("benchmark.ndarray.js", script(&["'%s:len=%d', pkg, 5"])),
        project.benchmark("benchmark.twin.js", script(&["'%s:len=%d', pkg, 5"])),
        project.benchmark("c/a.c", "puts( \"# c::scal:a=1,b=2\" ); puts( \"# c::scal:a=2,b=2\" );"),
    ];
    let whole = project.findings(&[]);
    let expected = [
        "benchmark.js:4 duplicate-name",
        "benchmark.js:5 inconsistent-parameter-order",
        "benchmark.ndarray.js:4 missing-method",
        "benchmark.twin.js:4 duplicate-name",
    ];
    assert_eq!(whole, expected);
    assert_eq!(paths.iter().flat_map(|path| project.findings(&[path])).collect::<Vec<_>>(), whole);
    assert_eq!(project.findings(&[&format!("{SCAL}/benchmark"), &paths[0]]), whole);
}

#[test]
fn stdin_takes_the_place_of_its_file_in_the_package() {
    let project = Project::package();
    let path = project.benchmark("a.js", script(&["'%s::a::b', pkg"]));
    project.benchmark("b.js", script(&["'%s::b', pkg"]));
    let arguments = ["check", "--format", "json", "--stdin-filename", &path];
    let found = project.pipe(&arguments, &script(&["'%s::b', pkg"])).json();
    assert_eq!(found.iter().map(|it| &it["rule"]).collect::<Vec<_>>(), ["duplicate-name"]);

    let run = project
        .pipe(&["check", "-", "--fix", "--stdin-filename", &path], &script(&["'%s::len=1', pkg"]));
    assert_eq!((run.code, run.stdout), (0, script(&["'%s:len=1', pkg"])));
    assert_eq!(project.read(&path), script(&["'%s::a::b', pkg"]));
    for name in ["a.c", "a.md"] {
        let run = project.pipe(&["check", "--fix", "--stdin-filename", name], "int a;");
        assert_eq!((run.code, run.stdout.as_str()), (0, "int a;"));
    }
}

#[test]
fn rules_are_listed_and_explained() {
    let project = Project::new();
    assert_eq!(project.run(&["rule"]).stdout.lines().count(), benchname_lint::RULES.len());
    assert!(
        project.run(&["rule", "foreign-base"]).stdout.starts_with("# foreign-base\n\nThe base")
    );
    assert_eq!(project.run(&["rule", "nonsense"]).code, 2);
}

#[test]
fn shells_get_their_completions() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            Project::new().run(&["completions", shell]).stdout.contains("unsafe-fixes"),
            "{shell}"
        );
    }
}

#[test]
fn a_closed_pipe_keeps_the_exit_code() {
    let project = Project::package();
    project.benchmark("a.js", script(&["'%s::a::b', pkg"]));
    for (command, code) in [("check", 1), ("list", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut run = std::process::Command::new(crate::project::BINARY);
        let output = run.arg(command).arg(project.path("")).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(code), Vec::new()));
    }
}
