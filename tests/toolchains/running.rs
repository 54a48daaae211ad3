//! Runs a program with the toolchain of its language.

use std::path::Path;
use std::process::Command;

use benchname_grammar::Language;

use crate::project::Project;

/// The shell command that runs the program `$0`.
fn command(language: Language) -> &'static str {
    match language {
        Language::C => {
            "gcc -Werror=format -Wno-format-zero-length -Wno-format-truncation $0 -lm -o program && ./program"
        }
        Language::Cpp => "g++ -std=c++17 -Werror=format $0 -o program && ./program",
        Language::Fortran => "gfortran $0 -o program && ./program",
        Language::JavaScript => "node $0",
        Language::Julia => "julia --startup-file=no --compile=min -O0 $0",
        Language::Python => "python3 $0",
        Language::R => "Rscript --vanilla $0",
    }
}

/// What the program at `path` prints.
#[track_caller]
pub fn output(files: &Project, language: Language, path: &str) -> String {
    let modules = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/toolchains/node_modules");
    let mut shell = Command::new("sh");
    shell.args(["-c", command(language), path]).current_dir(files.path(""));
    let output = shell.env("NODE_PATH", modules).env("LC_ALL", "C.UTF-8").output().unwrap();
    assert!(output.status.success(), "{path}: {}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    if language != Language::JavaScript {
        return text;
    }
    // The harness prints each byte of UTF-8 as a character of its own.
    String::from_utf8(text.chars().map(|c| u8::try_from(c).unwrap()).collect()).unwrap()
}
