//! How a value in JavaScript's timed code is related to the package.

use benchname_grammar::vocabulary::NATIVE;
use benchname_source::TracedValue;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Provenance<'p> {
    /// The package's main export, from the file in `lib` that has this stem.
    Export(&'p str),
    /// The export of another file in `lib`, which may or may not be a method.
    File(&'p str),
    /// A member of the main export.
    Member(&'p str),
    /// What the package returned or constructed.
    Instance,
    InstanceMember(&'p str),
    /// A member of an object whose origin is not known.
    UnknownMember(&'p str),
    /// Something that does not come from the package.
    Foreign,
    Unknown,
}

impl<'p> Provenance<'p> {
    pub(crate) fn of(value: &'p TracedValue) -> Self {
        match value {
            TracedValue::Module(path) => Self::of_module(path),
            TracedValue::Member(owner, name) => Self::of(owner).member(name),
            TracedValue::Returned(callee, _) => match Self::of(callee) {
                origin if origin.is_own() => Self::Instance,
                Self::Foreign => Self::Foreign,
                _ => Self::Unknown,
            },
            // A pasted line may use variables that it does not declare.
            TracedValue::Global(name) if !name.starts_with(char::is_uppercase) => Self::Unknown,
            TracedValue::Unknown | TracedValue::Function(_) => Self::Unknown,
            _ => Self::Foreign,
        }
    }

    pub(crate) fn of_module(path: &'p str) -> Self {
        let mut parts = path.split('/').filter(|part| !["", "."].contains(part)).peekable();
        let ups = std::iter::from_fn(|| parts.next_if_eq(&"..")).count();
        match (ups, parts.next(), parts.next_back()) {
            (1, None, _) | (1.., Some("lib"), None) => Self::Export("index"),
            (1.., Some("lib"), Some(file)) => {
                let stem = file.trim_end_matches(".js");
                match stem.split('.').next().unwrap_or(stem) {
                    "index" | "main" | NATIVE => Self::Export(stem),
                    _ => Self::File(stem),
                }
            }
            _ if path.ends_with(".node") => Self::Export(path),
            // A fixture may hand out anything.
            (0, ..) if path.is_empty() || path.starts_with('.') => Self::Unknown,
            _ => Self::Foreign,
        }
    }

    fn member(self, name: &'p str) -> Self {
        match (self, name) {
            (Self::Export(_) | Self::File(_), "prototype") => Self::Instance,
            (Self::Instance, _) => Self::InstanceMember(name),
            (Self::Foreign, _) => Self::Foreign,
            (_, "call" | "apply") if self.is_own() => self,
            (Self::Export(_) | Self::File(_), _) => Self::Member(name),
            _ => Self::UnknownMember(name),
        }
    }

    /// True if it is sure to come from the package.
    pub(crate) fn is_own(self) -> bool {
        !matches!(self, Self::UnknownMember(_) | Self::Foreign | Self::Unknown)
    }

    /// Its name, if it is a member of the main export or of an instance.
    pub(crate) fn own_member(self) -> Option<&'p str> {
        match self {
            Self::Member(name) | Self::InstanceMember(name) => Some(name),
            _ => None,
        }
    }
}

/// True for the path of a `*.node` file, or of a package's `lib/[*.]native.js`.
pub(crate) fn is_addon(path: &str) -> bool {
    let last_word = path.trim_end_matches(".js").rsplit(['/', '.']).next();
    path.ends_with(".node") || (last_word == Some(NATIVE) && path.contains("lib/"))
}
