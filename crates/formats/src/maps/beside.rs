//! The file that another file names.

use std::borrow::Cow;
use std::path::Path;

use super::MAX_BYTES;
use crate::error::Quoted;
use crate::{Place, Result, file};

/// Where to look.
#[derive(Clone, Copy)]
pub(super) enum Beside<'a> {
    Folder(&'a Path),
    Given(&'a [(&'a str, &'a [u8])]),
}

impl<'a> Beside<'a> {
    /// The name and bytes of the file at `path`, which is mentioned at `place`. A path from another
    /// machine is common, so its last part alone is tried too.
    pub(super) fn find(self, path: &str, place: Place) -> Result<(String, Cow<'a, [u8]>)> {
        let wanted = last_part(path);
        match self {
            Self::Folder(folder) => {
                let paths = [folder.join(path), folder.join(wanted)];
                let found = paths.into_iter().find(|path| path.is_file()).ok_or_else(|| {
                    place.error(format!("names {}, which is not beside it", Quoted(path)))
                })?;
                Ok((found.display().to_string(), file::read(found, MAX_BYTES)?.into()))
            }
            Self::Given(files) => {
                let found = files.iter().find(|(name, _)| last_part(name) == wanted);
                let &(name, bytes) = found.ok_or_else(|| {
                    place.error(format!("names {}; give that file with it", Quoted(wanted)))
                })?;
                file::check_size(name, bytes.len(), MAX_BYTES)?;
                Ok((name.to_owned(), bytes.into()))
            }
        }
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
