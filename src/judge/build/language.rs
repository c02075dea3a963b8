//! How each supported language is built, as a judge would build it.

use std::path::Path;

use super::header::read_declared_language;

/// One supported language.
#[derive(Debug, PartialEq, Eq)]
pub struct Language {
    pub name: &'static str,
    pub kind: LanguageKind,
    pub(super) extensions: &'static [&'static str],
    /// The environment variable that names the user's choice of compiler.
    pub(super) compiler_variable: Option<&'static str>,
    /// The compilers to try, in order.
    pub(super) compilers: &'static [&'static str],
    /// The compiler's arguments that name no file.
    pub(super) options: &'static str,
    /// The compiler's last arguments. `{source}` is the copy of the source, `{source_directory}`
    /// holds the original, and `{executable}` is the file to create in `{build_directory}`.
    pub(super) file_arguments: &'static str,
    /// The name and options of each standard that judges offer, in the order that they are tried.
    standards: &'static [(&'static str, &'static str)],
    /// The standard that Luogu uses, if that is not among `standards`.
    luogu_standard: Option<(&'static str, &'static str)>,
    /// A statement that prints a debug line in the documented format.
    pub debug_statement: &'static str,
}

/// What a language's build produces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LanguageKind {
    /// An executable, which can also be built with a sanitizer.
    Sanitizable,
    /// An executable.
    Native,
    /// Nothing: the source runs in this major version of Python.
    Python(u8),
    /// Class files.
    Java,
}

/// One standard of a language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub language: &'static Language,
    pub name: &'static str,
    /// The compiler options that select it.
    pub options: &'static str,
}

const CPP: Language = Language {
    name: "C++",
    kind: LanguageKind::Sanitizable,
    extensions: &["cpp", "cc", "cxx", "c++"],
    compiler_variable: Some("CXX"),
    compilers: &["g++", "clang++", "c++"],
    options: "-O2 -Wall -Wimplicit-fallthrough -DONLINE_JUDGE",
    file_arguments: "-iquote {source_directory} -idirafter {build_directory} \
        -x c++ {source} -o {executable}",
    standards: &[
        ("C++17", "-std=gnu++17"),
        ("C++14", "-std=gnu++14"),
        ("C++20", "-std=gnu++2a"),
        ("C++23", "-std=gnu++2b"),
        ("C++11", "-std=gnu++11"),
        ("C++98", "-std=gnu++98"),
    ],
    luogu_standard: None,
    debug_statement: r#"fprintf(stderr, "%d %d %d %d\n", farmer_row, farmer_col, cows_row, cows_col);"#,
};
const C: Language = Language {
    name: "C",
    extensions: &["c"],
    compiler_variable: Some("CC"),
    compilers: &["gcc", "clang", "cc"],
    file_arguments: "-iquote {source_directory} -x c {source} -o {executable} -lm",
    standards: &[
        ("C11", "-std=gnu11"),
        ("C23", "-std=gnu2x"),
        ("C99", "-std=gnu99"),
        ("C89", "-std=gnu89"),
    ],
    luogu_standard: Some(("C99", "-std=c99")),
    ..CPP
};
const PYTHON: Language = Language {
    name: "Python",
    kind: LanguageKind::Python(3),
    extensions: &["py"],
    compiler_variable: None,
    compilers: &["python3", "python", "py -3"],
    options: "-m py_compile",
    file_arguments: "{source}",
    standards: &[],
    luogu_standard: None,
    debug_statement: "print(farmer_row, farmer_col, cows_row, cows_col)",
};
const PYTHON_2: Language = Language {
    name: "Python 2",
    kind: LanguageKind::Python(2),
    extensions: &[],
    compilers: &["python2", "python2.7", "python", "py -2"],
    debug_statement: "print farmer_row, farmer_col, cows_row, cows_col",
    ..PYTHON
};
const JAVA: Language = Language {
    name: "Java",
    kind: LanguageKind::Java,
    extensions: &["java"],
    compilers: &["javac"],
    // The default string concatenation adds a fifth to the time of every run.
    options: "-J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-Duser.language=en \
        -XDstringConcat=inline -encoding UTF-8",
    file_arguments: "-d {build_directory} {source}",
    debug_statement: r#"System.err.println(farmer_row+" "+farmer_col+" "+cows_row+" "+cows_col);"#,
    ..PYTHON
};
const PASCAL: Language = Language {
    name: "Pascal",
    kind: LanguageKind::Native,
    extensions: &["pas", "pp"],
    compilers: &["fpc"],
    options: "-O2 -dONLINE_JUDGE -l- -v0 -ve",
    file_arguments: "-FE{build_directory} -o{executable} {source}",
    debug_statement: "writeln(farmer_row, ' ', farmer_col, ' ', cows_row, ' ', cows_col);",
    ..PYTHON
};
const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    compilers: &["go"],
    options: "build",
    file_arguments: "-o {executable} {source}",
    debug_statement: "println(farmer_row, farmer_col, cows_row, cows_col)",
    ..PASCAL
};
const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    compilers: &["rustc"],
    options: "-O --crate-name=solution",
    standards: &[
        ("Rust 2024", "--edition=2024 --cfg=ONLINE_JUDGE"),
        ("Rust 2021", "--edition=2021 --cfg=ONLINE_JUDGE"),
    ],
    luogu_standard: Some(("Rust 2024", "--edition=2024")),
    debug_statement: r#"eprintln!("{farmer_row} {farmer_col} {cows_row} {cows_col}");"#,
    ..GO
};
const LANGUAGES: [&Language; 8] = [&CPP, &C, &PYTHON, &PYTHON_2, &JAVA, &PASCAL, &GO, &RUST];

impl Language {
    /// Detects the language of the file at `path` from its `LANG:` line, or else its extension.
    pub fn detect(path: &Path) -> Option<&'static Self> {
        let find_by_name = |name: &str| {
            LANGUAGES.into_iter().find(|it| it.name.replace(' ', "").eq_ignore_ascii_case(name))
        };
        let declared = read_declared_language(path).and_then(|name| {
            find_by_name(&name).or_else(|| find_by_name(name.trim_end_matches(char::is_numeric)))
        });
        declared.or_else(|| match path.extension()?.to_str()? {
            "C" => Some(&CPP),
            extension => {
                LANGUAGES.into_iter().find(|it| it.extensions.contains(&&*extension.to_lowercase()))
            }
        })
    }

    /// Whether it can be built so that it stops at an overrun.
    pub fn has_sanitizer(&self) -> bool {
        self.kind == LanguageKind::Sanitizable
    }

    /// Whether it is C++.
    pub fn is_cpp(&self) -> bool {
        *self == CPP
    }

    /// Returns the dialect that Luogu builds it in, if that is not one of the default dialects.
    pub fn get_luogu_dialect(&'static self) -> Option<Dialect> {
        self.luogu_standard.map(|standard| self.create_dialect(standard))
    }

    /// Lists the dialects to try for the source at `path`, with the one that it declares first.
    pub(super) fn list_dialects(&'static self, path: &Path) -> Vec<Dialect> {
        let mut dialects: Vec<_> =
            self.standards.iter().map(|&it| self.create_dialect(it)).collect();
        let declared = read_declared_language(path);
        dialects.sort_by_key(|dialect| Some(dialect.name) != declared.as_deref());
        if dialects.is_empty() {
            dialects.push(self.create_dialect((self.name, "")));
        }
        if *self == PYTHON {
            dialects.push(PYTHON_2.create_dialect((PYTHON_2.name, "")));
        }
        dialects
    }

    fn create_dialect(&'static self, (name, options): (&'static str, &'static str)) -> Dialect {
        Dialect { language: self, name, options }
    }
}
