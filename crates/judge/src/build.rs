//! Turns a solution into a program, with the compilers on the PATH.
//!
//! The source is copied into the work folder under a fixed name, so its own name never reaches a
//! compiler's command line. If the compiler's default standard rejects it, older and newer ones are tried.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::contest::{Grader, Language};
use crate::job::{Job, JudgeError, Limits};
use crate::launcher::{Caps, Ending};
use crate::run::{Feed, Program};
use crate::source::Source;

const COMPILER_CAPS: Caps = Caps {
    cpu: Duration::from_secs(60),
    wall: Duration::from_secs(120),
    memory_bytes: 2 << 30,
    file_bytes: 1 << 30,
    is_managed: true,
};
const MIB: u64 = 1 << 20;

pub(super) enum Built {
    Program(Program),
    /// In the compiler's words.
    CompileError(String),
}

/// Interpreters and virtual machines are slower, and need memory of their own.
pub(super) fn with_allowance(Limits { time, memory_bytes }: Limits, language: Language) -> Limits {
    match language {
        Language::Python => Limits { time: 4 * time, memory_bytes: memory_bytes + 48 * MIB },
        Language::Java => Limits {
            time: 2 * time + Duration::from_secs(1),
            memory_bytes: memory_bytes + 128 * MIB,
        },
        _ => Limits { time, memory_bytes },
    }
}

pub(super) fn build(job: &Job, language: Language) -> Result<Built, JudgeError> {
    let recipe = match language {
        Language::C | Language::Cpp => Workshop::c_family,
        Language::Rust => Workshop::rust,
        Language::Python => Workshop::python,
        Language::Java => Workshop::java,
        Language::Pascal => Workshop::pascal,
        Language::Executable => {
            return Ok(Built::Program(Program {
                arguments: vec![std::path::absolute(job.solution)?.into()],
                is_managed: false,
            }));
        }
    };
    let source = Source::read(job.solution, language)?;
    let grader = job.task.grader(language, &|name| source.uses(name));
    grader
        .iter()
        .flat_map(|grader| &grader.files)
        .try_for_each(|(name, text)| fs::write(job.folder.join(name), text))?;
    match recipe(&Workshop { job, language, source, grader }) {
        Ok(program) => Ok(Built::Program(program)),
        Err(Failed::Rejected(words)) => Ok(Built::CompileError(words)),
        Err(Failed::Judge(error)) => Err(error),
    }
}

enum Failed {
    Rejected(String),
    Judge(JudgeError),
}

impl<E: Into<JudgeError>> From<E> for Failed {
    fn from(error: E) -> Self {
        Self::Judge(error.into())
    }
}

struct Workshop<'a> {
    job: &'a Job<'a>,
    language: Language,
    source: Source,
    grader: Option<Grader>,
}

impl Workshop<'_> {
    fn c_family(&self) -> Result<Program, Failed> {
        let (compiler, name, standards): (_, _, &[&str]) = if self.language == Language::C {
            (
                find(&["gcc", "cc", "clang"], "gcc")?,
                "solution.c",
                &["-fcommon", "-fcommon -std=gnu89", "-fcommon -std=gnu11"],
            )
        } else {
            (
                find(&["g++", "c++", "clang++"], "g++")?,
                "solution.cpp",
                &["", "-std=gnu++11 -fpermissive", "-std=gnu++98 -fpermissive", "-std=gnu++20"],
            )
        };
        self.place(name)?;
        let mut flags = format!("-O2 -DONLINE_JUDGE -o solution {name}");
        if let Some(Grader { files, header, .. }) = &self.grader {
            flags +=
                &format!(" -x c {} -I. -include {header} -Dmain=gridproof_unused_main", files[0].0);
        }
        if cfg!(target_os = "linux") {
            fs::write(self.job.folder.join("allocation.c"), include_str!("allocation.c"))?;
            flags += " -x c allocation.c -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc";
        }
        // Headers beside the solution stay within reach.
        let home = std::path::absolute(self.job.solution)?.with_file_name("");
        self.compile(
            &[compiler, "-iquote".into(), home.into()],
            &format!("{flags} -lm"),
            standards,
        )?;
        Ok(self.native())
    }

    fn rust(&self) -> Result<Program, Failed> {
        let root = self.entry_point("solution.rs");
        self.place("solution.rs")?;
        let editions = ["--edition=2021", "--edition=2024", "--edition=2015"];
        self.compile(
            &[find(&["rustc"], "Rust, from rustup.rs")?],
            &format!("-O --cap-lints=allow -o solution {root}"),
            &editions,
        )?;
        Ok(self.native())
    }

    fn pascal(&self) -> Result<Program, Failed> {
        let name = self
            .grader
            .as_ref()
            .map_or("solution.pas".to_owned(), |grader| format!("{}.pas", grader.module));
        self.place(&name)?;
        let flags =
            format!("-O2 -Sg -l- -v0 -ve -dONLINE_JUDGE -osolution {}", self.entry_point(&name));
        self.compile(
            &[find(&["fpc"], "fp-compiler")?],
            &flags,
            &["", "-B -Mobjfpc", "-B -Mdelphi", "-B -Mtp"],
        )?;
        Ok(self.native())
    }

    fn python(&self) -> Result<Program, Failed> {
        self.place("solution.py")?;
        // The interpreter on the PATH may be a slow shim, so it is asked for the real one.
        let script = "import py_compile, sys\ntry: py_compile.compile('solution.py', doraise=True)\nexcept py_compile.PyCompileError as error: sys.exit(error.msg)\nprint(sys.executable, end='')";
        let interpreter =
            self.compile(&[find(&["python3"], "python3")?, "-c".into(), script.into()], "", &[""])?;
        Ok(Program {
            arguments: vec![interpreter.into(), self.entry_point("solution.py").into()],
            is_managed: false,
        })
    }

    fn java(&self) -> Result<Program, Failed> {
        let (javac, java) =
            (find(&["javac"], "default-jdk-headless")?, find(&["java"], "default-jdk-headless")?);
        // In a folder of its own, the file can't replace the grader.
        let name = format!("source/{}.java", self.source.public_class().unwrap_or("Solution"));
        fs::create_dir(self.job.folder.join("source"))?;
        self.place(&name)?;
        let flags = format!(
            "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -nowarn -encoding UTF-8 -d classes {name} {}",
            self.entry_point("")
        );
        self.compile(&[javac], &flags, &[""])?;

        let mut classes = Vec::new();
        list_classes(&self.job.folder.join("classes"), "", &mut classes)?;
        let simple_name = |class: &str| class.rsplit('.').next().unwrap_or(class).to_owned();
        // The public class is the likeliest to be meant.
        classes.sort_by_key(|(class, _)| {
            (Some(simple_name(class).as_str()) != self.source.public_class(), class.clone())
        });
        let main = classes.iter().find(|(class, has_main)| {
            *has_main && (self.grader.is_none() || class == "GridproofGrader")
        });
        let main = main.ok_or(Failed::Rejected("no class has a main method".to_owned()))?.0.clone();
        let module = self.grader.as_ref().map(|grader| {
            let class = classes
                .iter()
                .find(|(class, _)| simple_name(class).eq_ignore_ascii_case(grader.module));
            class
                .map(|(class, _)| class.clone())
                .ok_or(Failed::Rejected(format!("there is no class {}", grader.module)))
        });
        let limit_mib = self.job.limits.memory_bytes / MIB;
        let flags = format!(
            "-Xmx{}m -Xms8m -Xss{}m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=true -cp classes {main}",
            limit_mib + 32,
            limit_mib.min(1024)
        );
        let arguments = [java]
            .into_iter()
            .chain(flags.split(' ').map(Into::into))
            .chain(module.transpose()?.map(Into::into));
        Ok(Program { arguments: arguments.collect(), is_managed: true })
    }

    fn place(&self, name: &str) -> Result<(), Failed> {
        let appendix = self.grader.as_ref().map_or("", |grader| &grader.appendix);
        Ok(fs::write(
            self.job.folder.join(name),
            [&self.source.bytes, &b"\n"[..], appendix.as_bytes()].concat(),
        )?)
    }

    fn entry_point<'a>(&self, without_grader: &'a str) -> &'a str {
        self.grader.as_ref().map_or(without_grader, |grader| grader.files[0].0)
    }

    fn native(&self) -> Program {
        Program { arguments: vec![self.job.folder.join("solution").into()], is_managed: false }
    }

    /// Tries each dialect in turn. Returns the compiler's output, or its complaint about the first.
    fn compile(
        &self,
        command: &[OsString],
        flags: &str,
        dialects: &[&str],
    ) -> Result<String, Failed> {
        let mut complaint = None;
        for dialect in dialects {
            let words = dialect.split_whitespace().chain(flags.split_whitespace()).map(Into::into);
            let compiler = Program {
                arguments: command.iter().cloned().chain(words).collect(),
                is_managed: true,
            };
            let run =
                compiler.run(Feed::Whole(""), COMPILER_CAPS, self.job.folder, self.job.control)?;
            let output =
                String::from_utf8_lossy(&run.output[..run.output.len().min(8000)]).into_owned();
            match run.usage.ending {
                Ending::Exit(0) => return Ok(output),
                Ending::Exit(_) => drop(complaint.get_or_insert(output + &run.usage.stderr)),
                _ => {
                    return Err(Failed::Rejected(
                        "the compiler crashed, or needed more than 60 s or 2 GiB".to_owned(),
                    ));
                }
            }
        }
        Err(Failed::Rejected(complaint.unwrap_or_default()))
    }
}

/// The first of these programs that is on the PATH.
fn find(names: &[&str], package: &str) -> Result<OsString, JudgeError> {
    let folders: Vec<PathBuf> =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let is_program = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    let found = names
        .iter()
        .flat_map(|name| folders.iter().map(move |folder| folder.join(name)))
        .find(is_program);
    let missing = || {
        JudgeError::Refused(format!(
            "it needs {}, which is not on the PATH; install {package}",
            names[0]
        ))
    };
    Ok(std::path::absolute(found.ok_or_else(missing)?)?.into())
}

/// Each compiled class's full name, and whether it declares `main(String[])`.
fn list_classes(
    folder: &Path,
    package: &str,
    classes: &mut Vec<(String, bool)>,
) -> std::io::Result<()> {
    for entry in fs::read_dir(folder).into_iter().flatten() {
        let path = entry?.path();
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().to_string_lossy());
        if path.is_dir() {
            list_classes(&path, &format!("{name}."), classes)?;
        } else {
            let constants = String::from_utf8_lossy(&fs::read(path)?).into_owned();
            classes.push((
                name,
                constants.contains("\0\x04main") && constants.contains("([Ljava/lang/String;)V"),
            ));
        }
    }
    Ok(())
}
