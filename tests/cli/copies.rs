//! Each benchmark of a package is copied over each of its siblings, as a contributor would start one.

use crate::project::{Project, SCAL};

const LIBRARY: &str = "setReadOnly( main, 'ndarray', ndarray );
setReadOnly( main.prototype, 'every', every );
setReadOnly( main.prototype, 'some', some );
setReadOnly( main.prototype, 'copyWithin', copyWithin );";

/// A sweep over `N`. It loads `module` as `f`, makes `x` with `input`, and times `call`.
fn sweep(module: &str, top: &str, input: &str, call: &str, name: &str) -> String {
    format!(
        "var bench = require( '@stdlib/bench' );
var format = require( '@stdlib/string/format' );
var pkg = require( './../package.json' ).name;
var f = require( './../lib{module}' );
{top}
function create( N ) {{
	var x = {input};
	return function benchmark( b ) {{
		b.tic();
		for ( var i = 0; i < b.iterations; i++ ) {{
			{call};
		}}
		b.toc();
	}};
}}
for ( var N = 10; N <= 1000; N *= 10 ) {{
	bench( format( '%s{name} ), create( N ) );
}}
"
    )
}

/// The main function and its `ndarray` method, each in JavaScript and as an add-on.
fn vector_package() -> Vec<(String, String)> {
    let files = [
        ("", "/main.js", ""),
        (".native", "/native.js", "::native"),
        (".ndarray", "/ndarray.js", ":ndarray"),
        (".ndarray.native", "/ndarray.native.js", "::native:ndarray"),
    ];
    let file = |(part, module, words)| {
        let name = format!("{words}:len=%d', pkg, N");
        (format!("benchmark{part}.js"), sweep(module, "", "zeros( N )", "f( N, x )", &name))
    };
    files.map(file).into()
}

/// A file for each order and transposition, which the timed call gets as strings.
fn matrix_package() -> Vec<(String, String)> {
    let flags = [("ta", "transpose", true), ("nta", "no-transpose", false)];
    let cases = ["row", "column"].into_iter().flat_map(|order| flags.map(|flag| (order, flag)));
    let file = |(order, (short, flag, value))| {
        let call = format!("f( '{order}-major', '{flag}', N, x )");
        let name = format!(":order(A)={order}-major,trans(A)={value},size=%d', pkg, N*N");
        let text = sweep("/main.js", "", "zeros( N*N )", &call, &name);
        (format!("benchmark_{order}_major_{short}.js"), text)
    };
    cases.map(file).collect()
}

/// The same for the `ndarray` method, where only the strides show the order.
fn strided_package() -> Vec<(String, String)> {
    let file = |(short, order, strides)| {
        let name = format!(":ndarray:order(A)={order}-major,size=%d', pkg, N*N");
        let text = sweep("/ndarray.js", "", "zeros( N*N )", &format!("f( x, {strides} )"), &name);
        (format!("benchmark_{short}.ndarray.js"), text)
    };
    [("ra", "row", "N, 1"), ("ca", "column", "1, N")].map(file).into()
}

/// A file for each order and data type, which the name and the code read from one variable.
fn variable_package() -> Vec<(String, String)> {
    let cases = ["row", "column"].into_iter().flat_map(|order| [(order, "int8"), (order, "int16")]);
    let file = |(order, dtype)| {
        let top = format!("var order = '{order}-major';\nvar dtype = '{dtype}';");
        let name = ":len=%d,xorder=%s,xtype=%s', pkg, N, order, dtype";
        let text = sweep("", &top, "zeros( N, order, dtype )", "f( x )", name);
        (format!("benchmark.{dtype}_{order}major.js"), text)
    };
    cases.map(file).collect()
}

/// A constructor, and a file for each method of its instances.
fn class_package() -> Vec<(String, String)> {
    let methods = [("every", "every"), ("some", "some"), ("copy_within", "copyWithin")];
    let file = |(part, method)| {
        let (call, name) = (format!("x.{method}( g )"), format!(":{method}:len=%d', pkg, N"));
        (format!("benchmark.{part}.js"), sweep("", "", "new f( N )", &call, &name))
    };
    let constructor = sweep("", "", "null", "x = new f( N )", "::instantiation:len=%d', pkg, N");
    methods.map(file).into_iter().chain([("benchmark.js".to_owned(), constructor)]).collect()
}

fn every_copy_is_reported_until_it_is_true(files: &[(String, String)]) {
    let project = Project::package();
    project.write(&format!("{SCAL}/lib/main.js"), LIBRARY);
    let paths: Vec<_> = files.iter().map(|(name, text)| project.benchmark(name, text)).collect();
    assert_eq!(project.findings(&[]), [""; 0]);
    for (path, (target, original)) in paths.iter().zip(files) {
        for (source, copy) in files.iter().filter(|(source, _)| source != target) {
            let case = format!("{source} over {target}");
            project.write(path, copy);
            assert_eq!(project.findings(&[path]).len(), 1, "{case}");
            let fix = || project.run(&["check", "--fix", "--unsafe-fixes", path]);
            let (left, fixed) = (fix().stdout, project.read(path));
            // The fixes can't write new code, so a true name is the one that the file had.
            assert!(fixed == *original || (fixed == *copy && !left.is_empty()), "{case}: {fixed}");
            fix();
            assert_eq!(project.read(path), fixed, "{case}: the fixes don't end");
        }
        project.write(path, original);
    }
}

#[test]
fn native_and_ndarray_files() {
    every_copy_is_reported_until_it_is_true(&vector_package());
}

#[test]
fn orders_and_flags_in_the_timed_call() {
    every_copy_is_reported_until_it_is_true(&matrix_package());
}

#[test]
fn orders_that_the_code_does_not_spell() {
    every_copy_is_reported_until_it_is_true(&strided_package());
}

#[test]
fn values_in_variables() {
    every_copy_is_reported_until_it_is_true(&variable_package());
}

#[test]
fn methods_of_instances() {
    every_copy_is_reported_until_it_is_true(&class_package());
}
