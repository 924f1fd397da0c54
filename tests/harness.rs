//! A scratch folder to run the program in, with its own home and a fixed environment.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// The path of a file in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The path of a file under `tests/cases`, as an argument.
pub fn case(name: &str) -> String {
    repository("tests/cases").join(name).display().to_string()
}

pub struct Desk {
    folder: TempDir,
    program: PathBuf,
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self::running(env!("CARGO_BIN_EXE_rout"))
    }

    /// A scratch folder for another build of the program.
    pub fn running(program: impl Into<PathBuf>) -> Self {
        Self { folder: TempDir::new().unwrap(), program: program.into() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(args).current_dir(self.folder.path()).env_clear().env("ROUT_HOME", self.path(".home"));
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.pipe("", args)
    }

    /// Runs with the frozen pool in `tests/cases`, which no rebalancing changes.
    pub fn run_with_pool(&self, args: &[&str]) -> Run {
        self.run(&[args, &["--cards", &case("cards.toml")]].concat())
    }

    /// Runs with `input` on standard input.
    pub fn pipe(&self, input: &str, args: &[&str]) -> Run {
        let output = assert_cmd::Command::from_std(self.command(args)).write_stdin(input).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Run { code: output.status.code().unwrap(), out, err }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    /// Checks that standard output holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text), "`{text}` is not in:\n{}{}", self.out, self.err);
        self
    }

    /// Checks that standard error holds `text`.
    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        assert!(self.err.contains(text), "`{text}` is not in:\n{}", self.err);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {}{}", self.out, self.err))
    }
}
