//! A line that is pasted into an empty file, with nothing declared and outside any package, gets
//! its one finding and its fix.

use crate::project::Project;

/// The rule, the extension, the line, and the line once fixed, with `†` in front if that is unsafe.
/// A `P` in front stands for a JavaScript name that starts with `pkg`, and `|` for its arguments.
const ROWS: &[(&str, &str, &str, &str)] = &[
    ("component-order", "js", "P:ndarray::native", "P::native:ndarray"),
    ("component-order", "js", "P:len=%d:ndarray|len", "P:ndarray:len=%d|len"),
    ("component-order", "js", "P:len=%d::%s|len|kind", "P::%s:len=%d|kind|len"),
    ("repeated-facets", "js", "P::polyfill::array:set", "P::polyfill,array:set"),
    (
        "repeated-facets",
        "c",
        r##"puts( "# c::cephes::gammainc::complement" );"##,
        r##"†puts( "# c::gammainc::cephes,complement" );"##,
    ),
    ("repeated-parameters", "js", "P:dtype=%s:size=%d|dt|n", "P:dtype=%s,size=%d|dt|n"),
    ("parameter-in-facets", "js", "P::len=%d|len", "P:len=%d|len"),
    ("parameter-in-facets", "js", "P::ndims=6,N=1e6,deoptimized", "P::deoptimized:ndims=6,N=1e6"),
    ("multiple-methods", "js", "P:ndarray:native:len=%d|len", "†P::native:ndarray:len=%d|len"),
    ("parameter-without-value", "js", "P:size=100,lexicographic", "†P::lexicographic:size=100"),
    ("parameter-without-value", "js", "P:push,pop", "†P::push,pop"),
    ("parameter-without-value", "js", "P:insert,pop:at=end", "†P::insert,pop:at=end"),
    ("duplicate-parameter", "js", "P:len=1,len=1", "P:len=1"),
    ("duplicate-parameter", "js", "P:len=%d,len=%d|len|size", "†P:len=%d,size=%d|len|size"),
    ("empty-component", "js", "P::iterable:from:", "P::iterable:from"),
    ("empty-component", "js", "P::a,,b", "P::a,b"),
    ("empty-component", "js", "P:::native", "†P::native"),
    ("empty-component", "js", "P:len=%d,|len", "P:len=%d|len"),
    ("empty-component", "js", "P:len=", "P:len="),
    ("empty-component", "js", "P:=3", "P:=3"),
    ("reserved-character", "js", "P:expr=a=b", "P:expr=a=b"),
    ("reserved-character", "js", "P,len=1", "†P:len=1"),
    ("reserved-character", "js", "P=1", "P=1"),
    ("reserved-character", "js", "P:shape=2,3", "†P:shape=2x3"),
    ("reserved-character", "js", "P:shape=%s|sh.join( ',' )", "†P:shape=%s|sh.join( 'x' )"),
    (
        "unknown-language",
        "cpp",
        r##"std::cout << "# c++::sin\n";"##,
        r##"std::cout << "# cpp::sin\n";"##,
    ),
    ("unknown-language", "py", "print('# py::sin')", "print('# python::sin')"),
    ("unknown-language", "R", r"cat( '# R::sin\n' )", r"cat( '# r::sin\n' )"),
    ("unknown-language", "js", "bench( `js::${pkg}`, f );", "bench( `${pkg}`, f );"),
    (
        "missing-language",
        "c",
        r##"printf( "# %s:len=%d\n", NAME, len );"##,
        r##"printf( "# c::%s:len=%d\n", NAME, len );"##,
    ),
    (
        "missing-language",
        "jl",
        r##"@printf( "# %s\n", name );"##,
        r##"@printf( "# julia::%s\n", name );"##,
    ),
    (
        "wrong-language",
        "cpp",
        r##"printf( "# c::%s\n", NAME );"##,
        r##"†printf( "# cpp::%s\n", NAME );"##,
    ),
    ("wrong-language", "js", "bench( 'python::sin', f );", "†bench( 'sin', f );"),
    ("format-arguments", "js", "P:len=%d", "P:len=%d"),
    ("format-arguments", "js", "P:len=1|len", "†P:len=1"),
    ("format-arguments", "js", "P:len=%z|len", "†P:len=%s|len"),
    ("format-arguments", "js", "P:dtype=%d|'float64'", "†P:dtype=%s|'float64'"),
    ("malformed-tap-line", "c", r##"printf( "#c::%s\n", NAME );"##, PRINTF),
    ("malformed-tap-line", "c", r##"printf( "c::%s\n", NAME );"##, PRINTF),
    ("malformed-tap-line", "c", r##"printf( "# c::%s", NAME );"##, PRINTF),
    (
        "malformed-tap-line",
        "c",
        r##"printf( "# c::\n%s\n", "sin" );"##,
        r##"printf( "# c::%s\n", "sin" );"##,
    ),
    ("malformed-tap-line", "c", r##"printf( "# c::\n%s\n", NAME );"##, PRINTF),
    ("malformed-tap-line", "js", "bench( `# ${pkg}`, f );", "bench( `${pkg}`, f );"),
    (
        "malformed-tap-line",
        "f",
        "print *, '# fortran::', name",
        "print '(A,A)', '# fortran::', name",
    ),
    ("redundant-language", "js", "bench( `javascript::${pkg}`, f );", "bench( `${pkg}`, f );"),
    ("stray-whitespace", "js", "bench( format( ' %s::native', pkg ), f );", "P::native"),
    ("stray-whitespace", "js", "P:len=1, n=2", "P:len=1,n=2"),
    (
        "stray-whitespace",
        "R",
        r"cat( paste( '# r::', name, '\n' ) )",
        r"cat( paste0( '# r::', name, '\n' ) )",
    ),
    (
        "stray-whitespace",
        "R",
        r"cat( '# r::', name, '\n' )",
        r#"cat( '# r::', name, '\n', sep = "" )"#,
    ),
    ("stray-whitespace", "py", "print('# python::', NAME)", "print('# python::', NAME, sep=\"\")"),
];

const PRINTF: &str = r##"printf( "# c::%s\n", NAME );"##;

fn spelled(line: &str) -> String {
    let line = line.trim_start_matches('†');
    let Some(rest) = line.strip_prefix('P') else { return line.to_owned() };
    let (text, arguments) = rest.split_at(rest.find('|').unwrap_or(rest.len()));
    format!("bench( format( '%s{text}', pkg{} ), f );", arguments.replace('|', ", "))
}

#[test]
fn each_row() {
    let project = Project::new();
    let path = |index: usize| format!("bench{index:02}.{}", ROWS[index].1);
    let mut expected = Vec::new();
    for (index, &(rule, _, line, _)) in ROWS.iter().enumerate() {
        project.write(&path(index), spelled(line));
        expected.push(format!("{}:1 {rule}", path(index)));
    }
    assert_eq!(project.findings(&[]), expected);

    for flags in [&["--fix"][..], &["--fix", "--unsafe-fixes"]] {
        project.findings(flags);
        for (index, &(_, _, line, fixed)) in ROWS.iter().enumerate() {
            let is_fixed = flags.len() > 1 || !fixed.starts_with('†');
            assert_eq!(project.read(&path(index)), spelled(if is_fixed { fixed } else { line }));
        }
    }
}
