//! Builds a copy of a source, in the first language standard that accepts it.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::language::{Dialect, Language, LanguageKind};
use super::toolchain::{Compiler, CompilerOutput};
use super::{java, precompiled_header, python};
use crate::judge::error::{Error, Result, ignore_submission_error};
use crate::judge::run::Program;
use crate::store;
use crate::text::escape_path;

/// Compiler options for a build that reports an overrun, and can continue after it.
pub const SANITIZER_OPTIONS: &str = "-O0 -g1 -fsanitize=address,bounds -fsanitize-recover=all";
/// Makes the C++ library check indexes. A sanitizer misses one that stays inside a short string.
const LIBRARY_ASSERTION_OPTIONS: &str =
    "-D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG";
/// A substitute for GCC's `bits/stdc++.h`. A compiler that has its own finds that first.
const FALLBACK_HEADER: &str = include_str!("../../../assets/stdc++.h");

/// The result of building a submission.
#[derive(Debug)]
pub struct Build {
    pub program: Arc<Program>,
    /// The same source, built to stop at an overrun.
    pub sanitized_program: Option<Arc<Program>>,
    /// `None` for a command.
    pub dialect: Option<Dialect>,
    pub compiler_output: String,
    /// A sentence on the standard that was used, if that is not the default.
    pub note: Option<String>,
}

impl Build {
    /// Wraps a program that needed no compiler.
    pub fn new(program: Program) -> Self {
        Self {
            program: Arc::new(program),
            sanitized_program: None,
            dialect: None,
            compiler_output: String::new(),
            note: None,
        }
    }
}

/// A snapshot of a source, which can be built in several ways.
pub struct Compilation<'a> {
    path: &'a Path,
    bytes: Vec<u8>,
    is_cancelled: &'a AtomicBool,
}

impl<'a> Compilation<'a> {
    /// Reads the source at `path`.
    pub fn new(path: &'a Path, is_cancelled: &'a AtomicBool) -> Result<Self> {
        let bytes =
            store::read_file(path).map_err(|it| Error::Unreadable(escape_path(path), it))?;
        Ok(Self { path, bytes, is_cancelled })
    }

    /// Replaces `old_text` with `new_text` in the snapshot.
    pub fn replace_text(&mut self, old_text: &str, new_text: &str) {
        self.bytes = store::decode_text(&self.bytes).replace(old_text, new_text).into_bytes();
    }

    /// Builds it in the first dialect of `language` that accepts it.
    pub fn build(&self, language: &'static Language, uses_sanitizer: bool) -> Result<Build> {
        let build_sanitized = |dialect| {
            if !uses_sanitizer || !language.has_sanitizer() {
                return Ok(None);
            }
            let options = format!("{SANITIZER_OPTIONS} {LIBRARY_ASSERTION_OPTIONS}");
            ignore_submission_error(
                self.build_dialect(dialect, &options).map(|build| build.program),
            )
        };
        let dialects = language.list_dialects(self.path);
        let (plain, sanitized) =
            rayon::join(|| self.build_dialect(dialects[0], ""), || build_sanitized(dialects[0]));
        let sanitized_program = sanitized?;
        let error = match plain {
            Ok(build) => return Ok(Build { sanitized_program, ..build }),
            Err(error @ Error::Build { .. }) => error,
            Err(error) => return Err(error),
        };
        let try_dialect = |&dialect: &Dialect| {
            let result = self.build_dialect(dialect, "").map(|build| (dialect, build));
            ignore_submission_error(result).transpose()
        };
        let (dialect, build) =
            dialects[1..].par_iter().find_map_first(try_dialect).ok_or(error)??;
        let note = format!("It builds as {}, but not as {}.", dialect.name, dialects[0].name);
        Ok(Build { sanitized_program: build_sanitized(dialect)?, note: Some(note), ..build })
    }

    /// Builds it in `dialect` with `extra_options`, in a new temporary directory.
    pub fn build_dialect(&self, dialect: Dialect, extra_options: &str) -> Result<Build> {
        let language = dialect.language;
        let build_directory = tempfile::Builder::new().prefix("ttwo-build-").tempdir()?;
        let directory = build_directory.path();
        let compiler = Compiler::find(language, directory, self.is_cancelled)?;
        let source_directory = path::absolute(self.path)?.parent().map_or_default(Path::to_owned);
        let executable = directory.join(".program").with_extension(env::consts::EXE_EXTENSION);

        let options = format!("{} {} {extra_options}", language.options, dialect.options);
        let mut arguments: Vec<OsString> = options.split_whitespace().map(OsString::from).collect();
        arguments.extend(self.prepare_support_files(dialect, &compiler, &arguments, directory)?);
        let compile_copy = |copy_path: &Path| {
            self.write_copy(language, &directory.join(copy_path))?;
            let placeholders = [
                ("{source}", copy_path),
                ("{source_directory}", &source_directory),
                ("{build_directory}", directory),
                ("{executable}", &executable),
            ];
            let files = language.file_arguments.split_whitespace();
            let files = files.map(|argument| substitute_placeholder(argument, &placeholders));
            compiler.run(arguments.iter().cloned().chain(files))
        };
        let mut copy_path = self.choose_copy_path(language);
        let mut output = compile_copy(&copy_path)?;
        if !output.has_succeeded
            && let Some(name) = java::parse_required_name(&output.text)
        {
            copy_path.set_file_name(name);
            output = compile_copy(&copy_path)?;
        }
        let CompilerOutput { has_succeeded, text } = output;
        let compiler_output = text.replace(&*copy_path.to_string_lossy(), &escape_path(self.path));
        if !has_succeeded {
            return Err(Error::Build { name: escape_path(self.path), output: compiler_output });
        }

        let mut program = match language.kind {
            LanguageKind::Sanitizable | LanguageKind::Native => {
                Program { argv: vec![executable.into()], ..Program::default() }
            }
            LanguageKind::Java => java::create_program(directory, &copy_path)?,
            LanguageKind::Python(version) => python::create_program(
                &compiler,
                version,
                source_directory,
                &copy_path,
                &self.bytes,
            ),
        };
        let [copy_name, original_name] = [&copy_path, self.path]
            .map(|it| it.file_name().unwrap_or_default().display().to_string());
        program.renamed_source = (copy_name != original_name).then_some((copy_name, original_name));
        program.build_directory = Some(build_directory);
        Ok(Build { dialect: Some(dialect), compiler_output, ..Build::new(program) })
    }

    /// Writes the files that are built with the source, and returns the arguments that add them.
    fn prepare_support_files(
        &self,
        dialect: Dialect,
        compiler: &Compiler<'_>,
        options: &[OsString],
        directory: &Path,
    ) -> Result<Vec<OsString>> {
        match dialect.language.kind {
            LanguageKind::Java => Ok(vec![java::write_server_source(directory)?.into()]),
            LanguageKind::Sanitizable if dialect.language.is_cpp() => {
                fs::create_dir(directory.join("bits"))?;
                fs::write(directory.join(precompiled_header::HEADER_NAME), FALLBACK_HEADER)?;
                // Only the first dialect is built often enough to repay a header.
                let can_create = dialect == dialect.language.list_dialects(self.path)[0];
                precompiled_header::prepare_header(&self.bytes, compiler, options, can_create)
            }
            _ => Ok(Vec::new()),
        }
    }

    fn write_copy(&self, language: &Language, path: &Path) -> Result<()> {
        // javac rejects a byte-order mark, and comments that are not UTF-8.
        let text = store::decode_text(&self.bytes);
        let is_java = language.kind == LanguageKind::Java;
        Ok(fs::write(path, if is_java { text.as_bytes() } else { &self.bytes })?)
    }

    /// The copy keeps the original's name unless the compiler could reject or ignore that name, as
    /// Go does `_1.go` and `a_test.go`.
    fn choose_copy_path(&self, language: &Language) -> PathBuf {
        let stem = self.path.file_stem().unwrap_or_default();
        let is_alphanumeric = stem.as_encoded_bytes().iter().all(u8::is_ascii_alphanumeric);
        let name = match language.kind {
            LanguageKind::Java | LanguageKind::Native => {
                let stem = if is_alphanumeric { stem } else { OsStr::new("solution") };
                Path::new(stem).with_extension(language.extensions[0])
            }
            LanguageKind::Sanitizable | LanguageKind::Python(_) => {
                self.path.file_name().unwrap_or_default().into()
            }
        };
        Path::new(".").join(name)
    }
}

/// Replaces the placeholder that `argument` ends with, if any, with its path.
fn substitute_placeholder(argument: &str, placeholders: &[(&str, &Path)]) -> OsString {
    let substituted = placeholders.iter().find_map(|&(placeholder, path)| {
        let mut result = OsString::from(argument.strip_suffix(placeholder)?);
        result.push(path);
        Some(result)
    });
    substituted.unwrap_or_else(|| argument.into())
}
