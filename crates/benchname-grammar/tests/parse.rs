//! Names and what they parse to. `§` stands for a hole.

use benchname_grammar::{HOLE, Parsed};

fn parse(text: &str) -> Parsed {
    benchname_grammar::parse(&text.replace('§', &HOLE.to_string()))
}

#[track_caller]
fn assert_parts(text: &str, expected: &str) {
    let parsed = parse(text);
    assert_eq!(parsed.faults(), [], "{text}");
    let parts: Vec<_> = parsed
        .parts()
        .iter()
        .map(|part| format!("{}({})", part.role.as_str(), &parsed.text()[part.span]))
        .collect();
    assert_eq!(parts.join(" ").replace(HOLE, "§"), expected);
}

#[test]
fn every_component() {
    assert_parts(
        "javascript::foo::beep,boop:bar:x=1,y=2",
        "language(javascript) base(foo) facet(beep) facet(boop) method(bar) \
         parameter(x) value(1) parameter(y) value(2)",
    );
}

#[test]
fn two_components_start_with_a_language_only_if_it_is_canonical() {
    assert_parts("c::sin", "language(c) base(sin)");
    assert_parts("sin::c", "base(sin) facet(c)");
    assert_parts("py::sin", "base(py) facet(sin)");
    assert_parts("R::sin", "base(R) facet(sin)");
    assert_parts("c", "base(c)");
    assert_parts("c:get", "base(c) method(get)");
}

#[test]
fn a_library_is_the_base_by_the_grammar() {
    assert_parts("c::cephes::sin", "language(c) base(cephes) facet(sin)");
}

#[test]
fn odd_but_legal_parameters() {
    assert_parts("p:ndims>=1", "base(p) parameter(ndims>) value(1)");
    assert_parts("p:order(A)=row-major", "base(p) parameter(order(A)) value(row-major)");
    assert_parts("p:mark=<default>", "base(p) parameter(mark) value(<default>)");
    assert_parts("p:a=\"max\",b=*", "base(p) parameter(a) value(\"max\") parameter(b) value(*)");
}

#[test]
fn a_bracketed_list_is_one_value() {
    assert_parts(
        "p:a=[[1,2],[3]],b=1",
        "base(p) parameter(a) value([[1,2],[3]]) parameter(b) value(1)",
    );
    assert_parts("p:a=[1,b=2]", "base(p) parameter(a) value([1) parameter(b) value(2])");
}

#[test]
fn holes_take_the_role_of_their_position() {
    assert_parts("§::§:§:§", "base(§) facet(§) method(§) parameter(§)");
    assert_parts("§:§=1,§=2", "base(§) parameter(§) value(1) parameter(§) value(2)");
}

#[test]
fn a_glued_hole_may_bring_its_own_delimiters() {
    for text in ["p§,len=1", "p::a§,len=1", "p§=1"] {
        assert_eq!(parse(text).faults(), [], "{text}");
    }
}

#[test]
fn blanks_are_no_part_of_words() {
    let parsed = parse(" p:len = 1, n=a b ");
    assert_eq!(parsed.name().to_string(), "p:len=1,n=a b");
    let starts: Vec<_> = parsed.blanks().iter().map(|span| span.start).collect();
    assert_eq!(starts, [0, 6, 8, 11, 17]);
}

#[test]
fn each_mistake_is_one_fault_on_its_characters() {
    for (text, rule, at_fault, reading) in [
        ("p:ndarray::native", "component-order", "::native", "p::native:ndarray"),
        ("p:len=1:ndarray", "component-order", ":ndarray", "p:ndarray:len=1"),
        ("p::a::b:set", "repeated-facets", "::b", "p::a,b:set"),
        ("§::a::b", "repeated-facets", "::b", "§::a,b"),
        ("p:a=1:b=2", "repeated-parameters", ":", "p:a=1,b=2"),
        ("p::a=1,b=2,c", "parameter-in-facets", "a=1,b=2", "p::c:a=1,b=2"),
        ("p::a=1:get:b=2", "parameter-in-facets", "a=1", "p:get:a=1,b=2"),
        ("p:a:b:len=1", "multiple-methods", ":b", "p::b:a:len=1"),
        ("p:len=1,sorted", "parameter-without-value", "sorted", "p::sorted:len=1"),
        ("p:insert,pop:at=end", "parameter-without-value", "insert,pop", "p::insert,pop:at=end"),
        ("p:len=1,len=2", "duplicate-parameter", "len", "p:len=1,len=2"),
        ("p::a:from:", "empty-component", ":", "p::a:from"),
        ("p::a,,b", "empty-component", ",", "p::a,b"),
        ("p::,a", "empty-component", ",", "p::a"),
        ("p:get,", "empty-component", ",", "p:get"),
        ("p:::native", "empty-component", ":::", "p::native"),
        ("p:len=", "empty-component", "len=", "p:len="),
        ("p:=3", "empty-component", "=3", "p:=3"),
        ("c::", "empty-component", "::", "c::"),
        ("::native", "empty-component", "", "::native"),
        ("", "empty-component", "", ""),
        ("p:expr=a=b", "reserved-character", "=", "p:expr=a=b"),
        ("p:slice=[1:2]", "reserved-character", ":", "p:slice=[1:2]"),
        ("§,len=1", "reserved-character", ",", "§,len=1"),
        ("p:shape=2,3,4,n=1", "reserved-character", ",3,", "p:shape=2,3,4,n=1"),
        ("p:shape=(2,3)", "reserved-character", ",", "p:shape=(2,3)"),
        ("py::scipy::sin", "unknown-language", "py", "python::scipy::sin"),
    ] {
        let parsed = parse(text);
        let faults = parsed.faults().iter();
        let found: Vec<_> = faults.map(|it| (it.kind.rule(), &parsed.text()[it.span])).collect();
        assert_eq!(found, [(rule, at_fault)], "{text}");
        assert_eq!(parsed.name().to_string().replace(HOLE, "§"), reading);
    }
}
