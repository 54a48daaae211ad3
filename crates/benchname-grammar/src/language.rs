use std::fmt;

/// A language in which stdlib writes benchmarks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Language {
    /// `javascript`, which a name without a language implies.
    #[default]
    JavaScript,
    /// `c`
    C,
    /// `cpp`
    Cpp,
    /// `fortran`
    Fortran,
    /// `julia`
    Julia,
    /// `python`
    Python,
    /// `r`
    R,
}

impl Language {
    /// Every language, JavaScript first.
    pub const ALL: [Self; 7] =
        [Self::JavaScript, Self::C, Self::Cpp, Self::Fortran, Self::Julia, Self::Python, Self::R];

    /// The canonical word, as a name spells it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::JavaScript => "javascript",
            Self::C => "c",
            Self::Cpp => "cpp",
            Self::Fortran => "fortran",
            Self::Julia => "julia",
            Self::Python => "python",
            Self::R => "r",
        }
    }

    /// The language as prose spells it, such as `C++`.
    pub const fn title(self) -> &'static str {
        match self {
            Self::JavaScript => "JavaScript",
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Fortran => "Fortran",
            Self::Julia => "Julia",
            Self::Python => "Python",
            Self::R => "R",
        }
    }

    /// The language whose canonical word is exactly `word`.
    pub fn from_canonical(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.as_str() == word)
    }

    /// The language that `word` means: its canonical word or a common alias, in any letter case.
    ///
    /// ```
    /// use benchname_grammar::Language;
    ///
    /// assert_eq!(Language::from_alias("C++"), Some(Language::Cpp));
    /// assert_eq!(Language::from_canonical("C++"), None);
    /// ```
    pub fn from_alias(word: &str) -> Option<Self> {
        const ALIASES: [(&str, Language); 7] = [
            ("c++", Language::Cpp),
            ("cxx", Language::Cpp),
            ("f90", Language::Fortran),
            ("jl", Language::Julia),
            ("js", Language::JavaScript),
            ("node", Language::JavaScript),
            ("py", Language::Python),
        ];
        let canonical = Self::ALL.into_iter().map(|language| (language.as_str(), language));
        let mut spellings = canonical.chain(ALIASES);
        spellings.find(|(alias, _)| alias.eq_ignore_ascii_case(word)).map(|(_, language)| language)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
