//! A parsed file, and what clang had to say about it.

use std::ffi::CString;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;

use bindwright_model::{Diagnostic, Place};
use clang_sys::*;

use super::{Clang, Cursor, call, text};

pub struct Unit<'c> {
    raw: CXTranslationUnit,
    clang: PhantomData<&'c Clang>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// To be walked with its macros, and saved as a precompiled header.
    Headers,
    Probe,
}

/// An error.
pub struct Problem {
    pub message: String,
    pub place: Option<Place>,
    /// The places of its notes, which lead back through instantiations.
    pub trail: Vec<Place>,
}

fn c_string(text: &str) -> Result<CString, Diagnostic> {
    CString::new(text).map_err(|_| Diagnostic::new(format!("{text:?} has a NUL in it")))
}

impl Clang {
    pub fn parse(
        &self,
        file: &Path,
        arguments: &[String],
        purpose: Purpose,
    ) -> Result<Unit<'_>, Diagnostic> {
        let name = c_string(&file.to_string_lossy())?;
        let arguments = arguments.iter().map(|a| c_string(a)).collect::<Result<Vec<_>, _>>()?;
        let pointers: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
        let options = match purpose {
            Purpose::Probe => CXTranslationUnit_None,
            Purpose::Headers => {
                CXTranslationUnit_DetailedPreprocessingRecord
                    | CXTranslationUnit_Incomplete
                    | CXTranslationUnit_ForSerialization
            }
        };
        let mut raw = null_mut();
        let (list, count) = (pointers.as_ptr(), pointers.len() as i32);
        // SAFETY: the strings and the list of them outlive the call, and `raw` is ours to write.
        let status = unsafe {
            clang_parseTranslationUnit2(
                self.index,
                name.as_ptr(),
                list,
                count,
                null_mut(),
                0,
                options,
                &mut raw,
            )
        };
        match status {
            CXError_Success => Ok(Unit { raw, clang: PhantomData }),
            CXError_Crashed => Err(Diagnostic::new("libclang crashed while it read the headers")
                .help("try another release of LLVM, by setting LIBCLANG_PATH")),
            _ => Err(Diagnostic::new("libclang refused its options").help("check --std and -x")),
        }
    }
}

impl Unit<'_> {
    pub fn cursor(&self) -> Cursor<'_> {
        Cursor::new(call!(clang_getTranslationUnitCursor(self.raw)))
    }

    pub fn save(&self, file: &Path) -> Result<(), Diagnostic> {
        let name = c_string(&file.to_string_lossy())?;
        match call!(clang_saveTranslationUnit(self.raw, name.as_ptr(), 0)) {
            CXSaveError_None => Ok(()),
            _ => Err(Diagnostic::new(format!("can't write {}", file.display()))),
        }
    }

    pub fn errors(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for index in 0..call!(clang_getNumDiagnostics(self.raw)) {
            let raw = call!(clang_getDiagnostic(self.raw, index));
            if call!(clang_getDiagnosticSeverity(raw)) >= CXDiagnostic_Error {
                let notes = call!(clang_getChildDiagnostics(raw));
                let note = |index| call!(clang_getDiagnosticInSet(notes, index));
                let notes = (0..call!(clang_getNumDiagnosticsInSet(notes))).map(note);
                let place_of = |raw| place(call!(clang_getDiagnosticLocation(raw)));
                problems.push(Problem {
                    message: text(call!(clang_getDiagnosticSpelling(raw))),
                    place: place_of(raw),
                    trail: notes.filter_map(place_of).collect(),
                });
            }
            call!(clang_disposeDiagnostic(raw));
        }
        problems
    }
}

impl Drop for Unit<'_> {
    fn drop(&mut self) {
        call!(clang_disposeTranslationUnit(self.raw));
    }
}

/// Where a location is after macros are expanded: its file, line and column.
pub(super) fn expand(location: CXSourceLocation) -> (CXFile, u32, u32) {
    let (mut file, mut line, mut column) = (null_mut(), 0, 0);
    // SAFETY: the location's unit is alive, and the call writes only to these locals.
    unsafe { clang_getExpansionLocation(location, &mut file, &mut line, &mut column, null_mut()) };
    (file, line, column)
}

pub(super) fn path(file: CXFile) -> PathBuf {
    let real = text(call!(clang_File_tryGetRealPathName(file)));
    if real.is_empty() { text(call!(clang_getFileName(file))) } else { real }.into()
}

pub(super) fn place(location: CXSourceLocation) -> Option<Place> {
    let (file, line, column) = expand(location);
    (!file.is_null()).then(|| Place { file: path(file).into(), line, column })
}
