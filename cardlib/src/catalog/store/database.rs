//! The SQLite file: opening it safely, and what its failures mean.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{fmt, io};

use futures_executor::block_on;
use sqlx::migrate::Migrator;
use sqlx::sqlite::{SqliteConnectOptions, SqliteConnection};
use sqlx::{Connection, query_scalar};

use crate::card::asset::{PictureStore, digest};
use crate::report::words::count;
use crate::report::{Diagnostic, Faults};

static MIGRATOR: Migrator = sqlx::migrate!();

const FILE: &str = "catalog.sqlite";
const LOCK: &str = "import.lock";

/// What to do about a damaged catalogue.
pub(super) const RECOVERY: &str =
    "restore catalog.sqlite from a backup, or move it away and import the cards again";

/// One connection. sqlx runs it on a thread of its own, so waiting for it needs no runtime.
#[derive(Debug)]
pub(super) struct Database {
    path: PathBuf,
    /// `None` only while it is being closed.
    connection: Mutex<Option<SqliteConnection>>,
}

/// An exclusive file lock, held during an import. The system releases it if the process is killed.
pub(super) struct ImportLock {
    _lock: File,
}

impl ImportLock {
    /// Waits for any other import to end, and calls `waiting` if there is one.
    pub fn take(home: &Path, waiting: impl FnOnce()) -> Result<Self, Faults> {
        let take = || {
            fs::create_dir_all(home)?;
            let lock = File::options().create(true).append(true).open(home.join(LOCK))?;
            match lock.try_lock() {
                Ok(()) => {}
                Err(TryLockError::Error(cause)) => return Err(cause),
                Err(TryLockError::WouldBlock) => {
                    waiting();
                    lock.lock()?;
                }
            }
            Ok(Self { _lock: lock })
        };
        take().map_err(|cause: io::Error| {
            let fault = Diagnostic::error(format!("cannot write to {}: {}", home.display(), cause.kind()));
            fault.hint("nothing was changed; `--home` chooses another folder").into()
        })
    }
}

fn current_version() -> i64 {
    MIGRATOR.iter().map(|migration| migration.version).max().unwrap_or(0)
}

/// Whether there is a catalogue. SQLite would take a file that has been cut very short for a new one.
fn exists(path: &Path) -> Result<bool, Faults> {
    const SMALLEST_PAGE: u64 = 512;
    match fs::metadata(path) {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(cause) => Err(failure(path, &cause.into())),
        Ok(file) if file.is_file() && file.len() < SMALLEST_PAGE => {
            Err(damaged(path, format!("it has been cut to {}", count(file.len(), "byte"))))
        }
        Ok(_) => Ok(true),
    }
}

impl Database {
    /// Opens the catalogue, if there is one. An older schema is read as it is: only an import migrates.
    pub fn open(home: &Path) -> Result<Option<Self>, Faults> {
        let path = home.join(FILE);
        if !exists(&path)? {
            return Ok(None);
        }
        // SQLite shares the file through a second one beside it, which a read-only or full disk cannot hold.
        // No import can be under way there either, unless one has left its write-ahead log.
        let has_log = || fs::metadata(home.join(format!("{FILE}-wal"))).is_ok_and(|log| log.len() > 0);
        let (database, version) = match Self::connect(&path, SqliteConnectOptions::new()) {
            Err(cause) if matches!(code(&cause), READ_ONLY | IO | FULL | CANNOT_OPEN) && !has_log() => {
                Self::connect(&path, SqliteConnectOptions::new().read_only(true).immutable(true))
            }
            opened => opened,
        }
        .map_err(|cause| failure(&path, &cause))?;
        database.check_version(version)?;
        Ok(Some(database))
    }

    /// Opens the catalogue, after making it or bringing it up to date.
    pub fn for_writing(home: &Path, _: &ImportLock) -> Result<Self, Faults> {
        let path = home.join(FILE);
        if !exists(&path)? {
            Self::create(home)?;
        }
        let (database, version) =
            Self::connect(&path, SqliteConnectOptions::new()).map_err(|cause| failure(&path, &cause))?;
        database.check_version(version)?;
        if version < current_version() {
            database.migrate(version)?;
        }
        Ok(database)
    }

    /// Makes the catalogue under another name and then moves it into place. So no import, even a killed one,
    /// leaves a file without a schema, and such a file is known to be damaged.
    fn create(home: &Path) -> Result<(), Faults> {
        let path = home.join(FILE);
        let failed = |cause: io::Error| failure(&path, &cause.into());
        let folder = tempfile::Builder::new().prefix(".new-").tempdir_in(home).map_err(failed)?;
        let (draft, options) =
            (folder.path().join(FILE), SqliteConnectOptions::new().create_if_missing(true));
        let (mut database, _) = Self::connect(&draft, options).map_err(|cause| failure(&path, &cause))?;
        database.path.clone_from(&path);
        database.migrate(0)?;
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")?;
        drop(database);
        // The write-ahead log of a catalogue that was moved away would be applied to the new one.
        for file in &Self::files(home)[1..] {
            fs::remove_file(file).or_else(|cause| if file.exists() { Err(failed(cause)) } else { Ok(()) })?;
        }
        fs::rename(draft, &path).map_err(failed)
    }

    /// The database's file, and the two that SQLite keeps beside it while it is open.
    pub fn files(home: &Path) -> [PathBuf; 3] {
        ["", "-wal", "-shm"].map(|ending| home.join(format!("{FILE}{ending}")))
    }

    fn migrate(&self, version: i64) -> Result<(), Faults> {
        self.run(async |connection| {
            // With a write-ahead log, searches go on during an import.
            sqlx::raw_sql("PRAGMA page_size = 16384; PRAGMA journal_mode = WAL")
                .execute(&mut *connection)
                .await?;
            // The first release, if built with CRLF line ends, gave its migration another checksum.
            if let Some(first) = MIGRATOR.iter().next().filter(|_| version == 1) {
                let update = sqlx::query("UPDATE _sqlx_migrations SET checksum = ? WHERE version = 1");
                update.bind(&*first.checksum).execute(&mut *connection).await?;
            }
            Ok(MIGRATOR.run(connection).await?)
        })
    }

    /// Connects, and reads the version of the schema. This writes nothing.
    fn connect(path: &Path, options: SqliteConnectOptions) -> sqlx::Result<(Self, i64)> {
        // SQLite would take a relative path that starts with `file:` for an address.
        let options = options.filename(std::path::absolute(path)?).busy_timeout(Duration::from_secs(60));
        let connection = Mutex::new(Some(block_on(SqliteConnection::connect_with(&options))?));
        let database = Self { path: path.to_owned(), connection };
        let version = database.try_run(async |connection| {
            let version: i64 = query_scalar("PRAGMA user_version").fetch_one(&mut *connection).await?;
            if !(1..=current_version()).contains(&version) {
                return Ok(version);
            }
            query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(connection).await
        })?;
        Ok((database, version))
    }

    fn check_version(&self, version: i64) -> Result<(), Faults> {
        if version > current_version() {
            let message =
                format!("the catalogue {} was made by a newer version of rout", self.path.display());
            let hint = "it is untouched: update rout, or choose another `--home`";
            return Err(Diagnostic::error(message).hint(hint).into());
        }
        if version < 1 { Err(self.damaged("it holds no catalogue")) } else { Ok(()) }
    }

    fn try_run<T>(
        &self,
        work: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<T>,
    ) -> sqlx::Result<T> {
        let mut connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        block_on(work(connection.as_mut().ok_or(sqlx::Error::PoolClosed)?))
    }

    pub fn run<T>(
        &self,
        work: impl AsyncFnOnce(&mut SqliteConnection) -> sqlx::Result<T>,
    ) -> Result<T, Faults> {
        self.try_run(work).map_err(|cause| failure(&self.path, &cause))
    }

    /// An older store lacks some tables, until an import adds them. That may happen while this is open.
    pub fn has_table(&self, name: &str) -> Result<bool, Faults> {
        let select = query_scalar("SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = ?)").bind(name);
        self.run(async |to| select.fetch_one(to).await)
    }

    /// Runs statements that take no values.
    pub fn execute(&self, sql: &'static str) -> Result<(), Faults> {
        self.run(async |connection| sqlx::raw_sql(sql).execute(connection).await.map(drop))
    }

    pub fn damaged(&self, cause: impl fmt::Display) -> Faults {
        damaged(&self.path, cause)
    }
}

impl Drop for Database {
    /// Closing rolls back what is unfinished, and leaves the catalogue as one file.
    fn drop(&mut self) {
        if let Some(connection) = self.connection.get_mut().unwrap_or_else(PoisonError::into_inner).take() {
            // If closing fails, the write-ahead log is still there for the next command.
            let _ = block_on(connection.close());
        }
    }
}

impl PictureStore for Database {
    fn picture(&self, wanted: &str) -> Result<Vec<u8>, Faults> {
        let select = query_scalar("SELECT bytes FROM picture WHERE digest = ?").bind(wanted);
        let bytes: Vec<u8> = self.run(async |connection| select.fetch_one(connection).await)?;
        if digest(&bytes) == wanted {
            Ok(bytes)
        } else {
            let hint = "`rout catalog history` says which revisions are sound";
            Err(self.damaged("a picture has changed").into_iter().map(|fault| fault.hint(hint)).collect())
        }
    }
}

// SQLite's primary result codes.
const BUSY: i32 = 5;
const READ_ONLY: i32 = 8;
const IO: i32 = 10;
const FULL: i32 = 13;
const CANNOT_OPEN: i32 = 14;

fn code(cause: &sqlx::Error) -> i32 {
    let code = || cause.as_database_error()?.code()?.parse::<i32>().ok();
    code().map_or(0, |extended| extended & 0xff)
}

fn failure(path: &Path, mut cause: &sqlx::Error) -> Faults {
    use sqlx::migrate::MigrateError::{Execute, ExecuteMigration};
    if let sqlx::Error::Migrate(migration) = cause
        && let Execute(inner) | ExecuteMigration(inner, _) = &**migration
    {
        cause = inner;
    }
    let said =
        cause.as_database_error().map_or_else(|| cause.to_string(), |cause| cause.message().to_owned());
    let hint = match (code(cause), cause) {
        (IO | FULL, _) => "nothing was changed; check that the disk has room",
        (BUSY, _) => "nothing was changed; close the other program that has it open",
        (READ_ONLY | CANNOT_OPEN, _) | (_, sqlx::Error::Io(_)) => {
            "nothing was changed; check the folder and its permissions, or choose another `--home`"
        }
        _ => return damaged(path, said),
    };
    Diagnostic::error(format!("cannot use the catalogue {}: {said}", path.display())).hint(hint).into()
}

fn damaged(path: &Path, cause: impl fmt::Display) -> Faults {
    Diagnostic::error(format!("the catalogue {} is damaged: {cause}", path.display())).hint(RECOVERY).into()
}
