//! Finds the main class of a compiled Java source, and creates the commands that run it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::chain;

use crate::judge::run::Program;
use crate::store::directory;

const LAUNCHER: &str =
    "java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -DONLINE_JUDGE=true -cp";
const SERVER_SOURCE: &str = include_str!("../../../assets/warm/WarmServer.java");
const SERVER_PACKAGE: &str = "ttwo_warm";
/// A run that calls `System.exit` never frees its memory, so the heap is limited.
const SERVER_ARGUMENTS: &str = "-Xmx1g -XX:+ExitOnOutOfMemoryError ttwo_warm.WarmServer";
/// The server's class path, which must not contain the program's classes.
const SERVER_DIRECTORY_NAME: &str = ".server";

/// Parses the file name that the source must have, if `compiler_output` asks for another.
pub fn parse_required_name(compiler_output: &str) -> Option<&str> {
    let name =
        compiler_output.split_once("should be declared in a file named ")?.1.lines().next()?;
    let class = name.strip_suffix(".java")?;
    class.chars().all(|it| it.is_alphanumeric() || "_$".contains(it)).then_some(name)
}

/// Writes the warm server's source under `build_directory`, and returns its path. It is compiled
/// with the program, because a second start of the compiler would take far longer.
pub fn write_server_source(build_directory: &Path) -> io::Result<PathBuf> {
    let server_directory = build_directory.join(SERVER_DIRECTORY_NAME);
    fs::create_dir(&server_directory)?;
    let path = server_directory.join("WarmServer.java");
    fs::write(&path, SERVER_SOURCE)?;
    Ok(path)
}

/// Creates the program for the classes in `build_directory`, which were compiled from `source_path`.
pub fn create_program(build_directory: &Path, source_path: &Path) -> io::Result<Program> {
    let server_directory = build_directory.join(SERVER_DIRECTORY_NAME);
    fs::rename(build_directory.join(SERVER_PACKAGE), server_directory.join(SERVER_PACKAGE))?;

    // Of several classes with a `main`, the public one has the source's name.
    let stem = source_path.file_stem().unwrap_or_default();
    let is_public = |class: &&String| class.rsplit('.').next() == stem.to_str();
    let classes = list_main_classes(build_directory);
    let class = classes.iter().find(is_public).or(classes.first()).map_or(stem, OsStr::new);
    let create_argv = |arguments: &[&OsStr]| -> Vec<OsString> {
        LAUNCHER
            .split(' ')
            .map(OsStr::new)
            .chain(arguments.iter().copied())
            .map(Into::into)
            .collect()
    };
    let class_path = build_directory.as_os_str();
    let server_arguments = chain!(
        [server_directory.as_os_str()],
        SERVER_ARGUMENTS.split(' ').map(OsStr::new),
        [class_path, class]
    );
    Ok(Program {
        argv: create_argv(&[class_path, class]),
        warm_server_argv: Some(create_argv(&Vec::from_iter(server_arguments))),
        ..Program::default()
    })
}

/// Lists the qualified names of the classes under `class_directory` that have a `main`.
fn list_main_classes(class_directory: &Path) -> Vec<String> {
    let mut classes = Vec::new();
    let entries = directory::list_entries(class_directory).unwrap_or_default();
    for entry in entries.iter().filter(|entry| entry.name != SERVER_DIRECTORY_NAME) {
        let path = class_directory.join(&entry.name);
        let name = entry.name.to_string_lossy();
        if entry.is_directory {
            classes.extend(list_main_classes(&path).iter().map(|class| format!("{name}.{class}")));
        } else if let (Some(class), Ok(bytes)) = (name.strip_suffix(".class"), fs::read(&path)) {
            // A class file has each method's name, after its length, and its signature.
            let contains = |text: &[u8]| memchr::memmem::find(&bytes, text).is_some();
            if contains(b"\x04main") && contains(b"([Ljava/lang/String;)V") {
                classes.push(class.to_owned());
            }
        }
    }
    classes
}
