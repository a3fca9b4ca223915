//! Reading a file within a limit, and writing one whole or not at all.
//!
//! ```
//! use affectum_formats::file;
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("notes.txt");
//! file::write(&path, "whole")?;
//! assert_eq!(file::read(&path, file::MIB)?, b"whole");
//! assert!(file::read(&path, 4).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::{Error, Place, Result, unknown};

/// A mebibyte, for stating limits.
pub const MIB: usize = 1 << 20;

/// Reads a file or a pipe of at most `limit` bytes.
pub fn read(path: impl AsRef<Path>, limit: usize) -> Result<Vec<u8>> {
    read_if(path.as_ref(), limit, |_| true)
}

/// As [`read`], but gives only the first few bytes if `promising` refuses them.
pub(crate) fn read_if(
    path: &Path,
    limit: usize,
    promising: impl FnOnce(&[u8]) -> bool,
) -> Result<Vec<u8>> {
    const OPENING: u64 = 64;
    let fail = |error| failure(path, "cannot be read", &error);
    let metadata = fs::metadata(path).map_err(fail)?;
    if metadata.is_dir() {
        return Err(Place::new(path.display()).error("is a folder, not a file"));
    }
    let size = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    check_size(&path.to_string_lossy(), size, limit)?;

    // A pipe or a device states no size, and may never end.
    let mut file = File::open(path).map_err(fail)?.take((limit as u64).saturating_add(1));
    let mut bytes = Vec::new();
    file.by_ref().take(OPENING).read_to_end(&mut bytes).map_err(fail)?;
    if promising(&bytes) {
        let room = bytes.try_reserve_exact(size.saturating_sub(bytes.len()));
        room.map_err(|error| fail(error.into()))?;
        file.read_to_end(&mut bytes).map_err(fail)?;
    }
    check_size(&path.to_string_lossy(), bytes.len(), limit)?;
    Ok(bytes)
}

/// Tells a built-in name from a path. A file that has such a name is reached as `./name`.
pub(crate) fn built_in<'a>(path: &Path, what: &str, names: &[&'a str]) -> Result<Option<&'a str>> {
    let word = path.to_string_lossy();
    let name = names.iter().copied().find(|name| name.eq_ignore_ascii_case(&word));
    if name.is_none() && !word.contains(['.', '/', '\\']) && !path.exists() {
        let unknown = unknown(&format!("built-in {what}"), &word, names.iter().copied());
        return Err(Error::new(format!("no such file, and {unknown}")));
    }
    Ok(name)
}

pub(crate) fn check_size(name: &str, size: usize, limit: usize) -> Result<()> {
    if size <= limit {
        return Ok(());
    }
    let limit = match limit % MIB {
        0 => format!("{} MiB", limit / MIB),
        _ => format!("{limit} bytes"),
    };
    Err(Place::new(name).error(format!("is larger than the limit of {limit} for such a file")))
}

/// Writes a file whole or not at all. Its folder must exist.
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    let mut draft = Draft::create(path)?;
    draft.write_all(contents.as_ref()).map_err(|error| draft.error(&error))?;
    draft.commit()
}

/// A buffered file that takes its name only at [`Draft::commit`]. Dropped, it leaves no trace, and
/// an earlier file of that name stays whole.
///
/// ```
/// use std::io::Write;
/// use affectum_formats::file::Draft;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("steps.csv");
/// let mut draft = Draft::create(&path)?;
/// writeln!(draft, "step,action")?;
/// assert!(!path.exists());
/// draft.commit()?;
/// assert!(path.exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Draft {
    path: PathBuf,
    file: BufWriter<File>,
    /// The temporary name and the final one. A device or a pipe is written in place.
    rename: Option<(TempPath, PathBuf)>,
}

impl Draft {
    /// Starts a file, and fails now if it could not be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::open(path).map_err(|error| match error.kind() {
            ErrorKind::NotFound => {
                Place::new(path.display()).error("cannot be written: its folder does not exist")
            }
            _ => failure(path, "cannot be written", &error),
        })
    }

    fn open(path: &Path) -> io::Result<Self> {
        let draft = |file, rename| {
            Ok(Self { path: path.into(), file: BufWriter::with_capacity(1 << 16, file), rename })
        };
        let earlier = fs::metadata(path).ok();
        let target = match &earlier {
            None => path.to_owned(),
            Some(old) if old.is_dir() => return Err(io::Error::other("it is a folder")),
            Some(old) if !old.is_file() => return draft(File::create(path)?, None),
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::other("it is read-only"));
            }
            // A symbolic link stays one.
            Some(_) => fs::canonicalize(path)?,
        };
        let folder = target.parent().unwrap_or(Path::new("."));
        // `make_in` gives ordinary permissions, where a plain temporary file would be private.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".affectum-")
            .make_in(folder, |path| File::create_new(path))?
            .into_parts();
        if let Some(old) = earlier {
            file.set_permissions(old.permissions())?;
        }
        draft(file, Some((temporary, target)))
    }

    /// A failed write as an error that names this file.
    pub fn error(&self, error: &io::Error) -> Error {
        failure(&self.path, "cannot be written", error)
    }

    /// Gives the finished file its name, replacing any earlier one.
    pub fn commit(self) -> Result<()> {
        let Self { path, file, rename } = self;
        let finish = || -> io::Result<()> {
            let file = file.into_inner()?;
            let Some((temporary, target)) = rename else { return Ok(()) };
            file.sync_data()?;
            drop(file);
            Ok(temporary.persist(target)?)
        };
        finish().map_err(|error| failure(&path, "cannot be written", &error))
    }
}

impl Write for Draft {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn failure(path: &Path, what: &str, error: &io::Error) -> Error {
    let why = match error.kind() {
        ErrorKind::NotFound => "there is no such file".to_owned(),
        ErrorKind::PermissionDenied => "permission denied".to_owned(),
        ErrorKind::NotADirectory => "a part of its path is not a folder".to_owned(),
        ErrorKind::OutOfMemory => "there is no memory for it".to_owned(),
        _ => error.to_string(),
    };
    Place::new(path.display()).error(format!("{what}: {why}"))
}
