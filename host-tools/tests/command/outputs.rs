//! What a command may replace, and how it writes to streams.

use std::fs;
use std::process::Stdio;

use crate::folder::Folder;

#[test]
fn each_output_replaces_only_its_own_kind() {
    let folder = Folder::new();
    folder.succeed("emit model.json -o model.rs");
    folder.succeed("report model.json -o report.html");
    folder.succeed("fit model.json lamp.csv -o fitted.csv");
    folder.succeed("synth lamp --seed 2 -o more.csv");
    folder.write("mine.rs", "//! Written by hand.\n");
    folder.write("mine.html", "<!DOCTYPE html><title>Mine</title>");
    folder.write("mine.json", r#"{"format_version": 1, "images": []}"#);
    folder.succeed("train lamp.csv -o other.json");
    for (command, own, foreign) in [
        ("train lamp.csv", "other.json", ["more.csv", "mine.json"]),
        ("emit model.json", "model.rs", ["mine.rs", "other.json"]),
        (
            "report model.json",
            "report.html",
            ["mine.html", "model.rs"],
        ),
        (
            "fit model.json lamp.csv",
            "fitted.csv",
            ["more.csv", "other.json"],
        ),
    ] {
        folder.succeed(&format!("{command} -o {own}"));
        for name in foreign {
            let before = folder.read(name);
            folder.fail(&format!("{command} -o {name}"), "--force");
            assert_eq!(folder.read(name), before);
            folder.succeed(&format!("{command} -o {name} --force"));
            assert_eq!(folder.read(name), folder.read(own));
            folder.write(name, before);
        }
        folder.write("empty", "");
        folder.succeed(&format!("{command} -o empty"));
    }
    folder.fail("synth lamp -o model.json", "it is a model");
    folder.fail("train lamp.csv -o lamp.csv --force", "this is an input");
}

#[test]
fn a_read_only_file_stays() {
    let folder = Folder::new();
    let mut permissions = fs::metadata(folder.path("model.json"))
        .unwrap()
        .permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("model.json"), permissions).unwrap();
    folder.fail("train lamp.csv --modes 1 --force", "read-only");
}

#[test]
fn a_dash_is_a_pipe() {
    let folder = Folder::new();
    assert_eq!(
        folder.succeed("train lamp.csv -o -"),
        folder.read("model.json")
    );
    folder.succeed("emit model.json -o model.rs");
    let model = fs::File::open(folder.path("model.json")).unwrap();
    let output = folder.command("emit - -o -").stdin(model).output().unwrap();
    assert_eq!(output.stdout, folder.read("model.rs").as_bytes());
    assert!(!folder.path("-").exists());
}

#[cfg(unix)]
#[test]
fn a_log_is_added_to() {
    let folder = Folder::new();
    for name in ["/dev/stdout", "/dev/stderr", "/dev/fd/1"] {
        folder.write("log", "earlier\n");
        let log = fs::File::options().append(true).open(folder.path("log"));
        let mut command = folder.command(&format!("train lamp.csv -o {name}"));
        match name {
            "/dev/stderr" => command.stderr(log.unwrap()),
            _ => command.stdout(log.unwrap()),
        };
        assert!(command.output().unwrap().status.success());
        let log = folder.read("log");
        assert!(log.starts_with("earlier\n") && log.ends_with(&folder.read("model.json")));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_command_killed_while_it_writes_leaves_nothing() {
    let folder = Folder::new();
    let count = || fs::read_dir(folder.path("")).unwrap().count();
    let (files, lamps) = (count(), folder.read("lamp.csv"));
    let mut command = folder.command("synth worm -n 200000 -o lamp.csv");
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    let has_written = || {
        let open = fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap();
        let is_draft = |entry: fs::DirEntry| {
            let is_here = |to: std::path::PathBuf| to.starts_with(folder.path(""));
            fs::read_link(entry.path()).is_ok_and(is_here)
                && fs::metadata(entry.path()).is_ok_and(|draft| draft.len() > 100_000)
        };
        open.flatten().any(is_draft)
    };
    while !has_written() {
        assert!(folder.read("lamp.csv") == lamps, "it finished unseen");
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!((count(), folder.read("lamp.csv")), (files, lamps));
}

#[test]
fn answers_do_not_replace_landmarks_that_would_need_an_option() {
    let folder = Folder::new();
    folder.write("columns.txt", "1 2 3\n4 5 6\n");
    folder.write("graded.csv", "x0,y0,x1,y1,ok\n1.5,2.5,3.5,4.5,yes\n");
    for name in ["columns.txt", "graded.csv"] {
        folder.fail(&format!("fit model.json lamp.csv -o {name}"), "--force");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_input_is_not_replaced_when_the_shell_has_opened_it() {
    let folder = Folder::new();
    let (before, input) = (
        folder.read("lamp.csv"),
        fs::File::open(folder.path("lamp.csv")),
    );
    let mut command = folder.command("train - -o lamp.csv --force");
    assert!(
        !command
            .stdin(input.unwrap())
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(folder.read("lamp.csv"), before);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_not_there_yet_stays_a_link() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("later.json", folder.path("link.json")).unwrap();
    folder.succeed("train lamp.csv -o link.json");
    assert!(folder.path("link.json").is_symlink());
    assert_eq!(folder.read("later.json"), folder.read("model.json"));
}
