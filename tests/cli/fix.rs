use std::fs;

use crate::project::{Project, script};

const WRONG: &str = "bench( 'a::len=1', f );\n";
const RIGHT: &str = "bench( 'a:len=1', f );\n";

#[test]
fn safe_fixes_then_unsafe_ones() {
    let project = Project::package();
    let path =
        project.benchmark("a.js", script(&["'%s:len=%d::%s', pkg, n, 'b'", "'%s:a=1,b', pkg"]));
    let run = project.run(&["check", "--fix", "--format", "concise"]);
    assert_eq!(run.code, 1);
    insta::assert_snapshot!(run.stderr, @"
    Checked 2 names in 1 file: 1 error left.
    Made 1 fix in 1 file.
    1 can be fixed with --fix --unsafe-fixes.
    ");
    assert_eq!(project.read(&path), script(&["'%s::%s:len=%d', pkg, 'b', n", "'%s:a=1,b', pkg"]));
    assert_eq!(project.run(&["check", "--fix", "--unsafe-fixes"]).code, 0);
    assert_eq!(project.read(&path), script(&["'%s::%s:len=%d', pkg, 'b', n", "'%s::b:a=1', pkg"]));
}

#[test]
fn hints_are_fixed_only_when_selected() {
    let project = Project::package();
    let text = script(&[]) + "bench( pkg+'::'+kind, f );\n";
    let path = project.benchmark("a.js", &text);
    project.run(&["check", "--fix", "--unsafe-fixes"]);
    assert_eq!(project.read(&path), text);
    project.run(&["check", "--fix", "--select", "string-concatenation"]);
    assert_eq!(project.read(&path), script(&["'%s::%s', pkg, kind"]));
}

#[test]
fn diff_shows_a_patch_and_changes_nothing() {
    let project = Project::new();
    project.write("bench.js", WRONG);
    let run = project.run(&["check", "--diff"]);
    assert_eq!(
        run.stdout,
        format!("--- a/bench.js\n+++ b/bench.js\n@@ -1 +1 @@\n-{WRONG}+{RIGHT}")
    );
    assert_eq!((run.code, project.read("bench.js").as_str()), (1, WRONG));
}

#[test]
fn a_file_with_nothing_to_fix_is_not_touched() {
    let project = Project::new();
    project.write("bench.js", RIGHT);
    let file = fs::File::options().write(true).open(project.path("bench.js")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    project.run(&["check", "--fix"]);
    assert_eq!(
        fs::metadata(project.path("bench.js")).unwrap().modified().unwrap(),
        std::time::UNIX_EPOCH
    );
}

#[test]
fn a_read_only_file_keeps_its_finding() {
    let project = Project::new();
    project.write("bench.js", WRONG);
    let mut permissions = fs::metadata(project.path("bench.js")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(project.path("bench.js"), permissions).unwrap();
    let run = project.run(&["check", "--fix", "--format", "json"]);
    assert!(
        run.stderr.starts_with("error: bench.js: not fixed: the file is read-only\n"),
        "{}",
        run.stderr
    );
    assert_eq!((run.code, run.json().len(), project.read("bench.js").as_str()), (2, 1, WRONG));
}

#[cfg(windows)]
mod windows {
    use std::os::windows::fs::OpenOptionsExt;
    use std::thread;
    use std::time::Duration;

    use super::*;

    /// Opens the file as a virus scanner does: others may read it, but not replace it.
    fn hold(project: &Project) -> fs::File {
        const FILE_SHARE_READ: u32 = 1;
        let mut options = fs::File::options();
        options.read(true).share_mode(FILE_SHARE_READ).open(project.path("bench.js")).unwrap()
    }

    #[test]
    fn a_file_that_another_program_holds_briefly_is_fixed() {
        let project = Project::new();
        project.write("bench.js", WRONG);
        let held = hold(&project);
        let run = thread::scope(|scope| {
            let fix = scope.spawn(|| project.run(&["check", "--fix"]));
            while fs::read_dir(project.path("")).unwrap().count() == 1 && !fix.is_finished() {
                thread::sleep(Duration::from_millis(5));
            }
            thread::sleep(Duration::from_millis(200));
            drop(held);
            fix.join().unwrap()
        });
        assert_eq!((run.code, project.read("bench.js").as_str()), (0, RIGHT), "{}", run.stderr);
    }

    #[test]
    fn a_file_that_stays_held_gets_a_message() {
        let project = Project::new();
        project.write("bench.js", WRONG);
        let _held = hold(&project);
        let run = project.run(&["check", "--fix"]);
        assert!(run.code == 2 && run.stderr.contains("bench.js: not fixed: "), "{}", run.stderr);
        assert_eq!(fs::read_dir(project.path("")).unwrap().count(), 1);
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Command, Output};

    use super::*;
    use crate::project::BINARY;

    #[test]
    fn the_mode_stays_and_a_link_is_followed() {
        let project = Project::package();
        project.write("elsewhere/real.js", WRONG);
        fs::set_permissions(project.path("elsewhere/real.js"), PermissionsExt::from_mode(0o750))
            .unwrap();
        symlink("elsewhere/real.js", project.path("bench.js")).unwrap();
        assert_eq!(project.run(&["check", "--fix"]).code, 0);
        assert!(project.path("bench.js").is_symlink());
        assert_eq!(project.read("elsewhere/real.js"), RIGHT);
        assert_eq!(
            fs::metadata(project.path("bench.js")).unwrap().permissions().mode() & 0o777,
            0o750
        );
    }

    #[test]
    fn a_link_beside_its_file_is_no_duplicate() {
        let project = Project::package();
        let path = project.benchmark("a.js", RIGHT);
        symlink("a.js", project.path(&path.replace("a.js", "b.js"))).unwrap();
        assert_eq!(project.findings(&[]), [""; 0]);
    }

    /// A limit on the size of files stops the write halfway: with an error as a full disk does
    /// if the signal is ignored, and otherwise by killing the process.
    fn fix_with_no_room(trap: &str) -> Output {
        let project = Project::new();
        let text = format!("{WRONG}// {}\n", "padding ".repeat(2000));
        project.write("bench.js", &text);
        let shell = format!("{trap} ulimit -c 0; ulimit -f 4; exec \"$0\" check --fix");
        let output = Command::new("sh")
            .args(["-c", &shell, BINARY])
            .current_dir(project.path(""))
            .output()
            .unwrap();
        assert_eq!(project.read("bench.js"), text);
        assert_eq!(project.findings(&["--fix"]), [""; 0]);
        output
    }

    #[test]
    fn a_full_disk_loses_nothing() {
        let output = fix_with_no_room("trap '' XFSZ;");
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("bench.js: not fixed: "));
    }

    #[test]
    fn a_kill_in_the_middle_of_the_write_loses_nothing() {
        assert_eq!(fix_with_no_room("").status.code(), None);
    }
}
