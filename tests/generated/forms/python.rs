use benchname_grammar::Language;

use super::{Dialect, form, rigid};

pub static PYTHON: Dialect = Dialect {
    language: Language::Python,
    extension: "py",
    frame: r#"import sys
name = "daxpy"
ndims = 3
len = int("100")
size = int("2048")
dtype = "FLOAT64".lower()
kind = "BLOCKED".lower()
FUNCTIONS
CALLS
"#,
    function: |name, body| format!("def {name}():\n    {body}\n"),
    call: "FUNCTION()\nprint(\"  ---\")\n",
    forms: &[
        form("plus", |it| format!("print({})", it.operands('"', "str(?)").join(" + "))),
        form("fstring", |it| format!("print(f{})", it.literal('\'', ["{?}", "{?:d}"]))),
        form("percent", |it| {
            format!("print({} % ({},))", it.literal('"', ["%s", "%d"]), it.arguments().join(", "))
        }),
        form("braces", |it| {
            format!("print({}.format({}))", it.literal('"', ["{}"; 2]), it.arguments().join(", "))
        }),
        rigid("keywords", |it| {
            let mut variables = it.arguments();
            variables.sort();
            variables.dedup();
            variables.retain(|variable| it.text.contains(&format!("{{{variable}}}")));
            let keywords: Vec<_> = variables.iter().map(|it| format!("{it}={it}")).collect();
            format!("print({}.format({}))", it.literal('"', ["{?}"; 2]), keywords.join(", "))
        }),
        form("items", |it| format!("print({}, sep='')", it.operands('\'', "?").join(", "))),
        form("write", |it| format!("sys.stdout.write(f{})", it.ended().literal('"', ["{?}"; 2]))),
        rigid("caller", |it| {
            let (head, tail) = it.halves();
            let [head, tail] = [head, tail].map(|half| half.operands('"', "str(?)").join("+"));
            format!(
                "def show(rest):\n        print({head} + rest)\n    rest = {tail}\n    show(rest)"
            )
        }),
    ],
};
