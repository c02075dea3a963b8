//! Creates the commands that run a Python source.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use memchr::memmem;

use super::toolchain::Compiler;
use crate::judge::run::Program;

const SERVER_SOURCE: &str = include_str!("../../../assets/warm/server.py");
/// Standard modules that are slow to import and keep no state that a run could observe.
const PRELOADABLE_MODULES: &str = "bisect collections copy dataclasses enum functools heapq \
    itertools math pathlib re string typing";

/// Creates a program that runs a copy of `source`, named `copy_path`, in Python `major_version`.
pub fn create_program(
    interpreter: &Compiler<'_>,
    major_version: u8,
    source_directory: PathBuf,
    copy_path: &Path,
    source: &[u8],
) -> Program {
    let create_argv = |arguments: Vec<OsString>| [interpreter.argv.clone(), arguments].concat();
    let is_imported = |name: &&str| {
        ["import", "from"]
            .iter()
            .any(|it| memmem::find(source, format!("{it} {name}").as_bytes()).is_some())
    };
    let mut server_arguments = vec!["-c".into(), SERVER_SOURCE.into(), copy_path.into()];
    server_arguments.extend(PRELOADABLE_MODULES.split(' ').filter(is_imported).map(OsString::from));
    // The modules beside the original come after Python's own, so they shadow none.
    let module_directories = env::split_paths(&interpreter.module_path).chain([source_directory]);
    Program {
        argv: create_argv(vec![copy_path.into()]),
        // The server needs `fork`.
        warm_server_argv: (cfg!(unix) && major_version == 3).then(|| create_argv(server_arguments)),
        environment: Vec::from_iter(
            env::join_paths(module_directories).map(|it| ("PYTHONPATH", it)),
        ),
        script: Some((copy_path.to_owned(), source.to_owned())),
        ..Program::default()
    }
}
