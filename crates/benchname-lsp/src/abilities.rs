//! What the client can do, as a few flags.

use serde_json::Value;

/// The command of the lenses. A client that implements it lists it in `experimental.commands`.
pub(crate) const RUN_COMMAND: &str = "benchname.run";

/// The clients whose behaviour differs in ways that their capabilities don't show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Editor {
    /// VS Code, or an editor that is built from it.
    VsCode,
    Neovim,
    Eglot,
    LspMode,
    #[default]
    Other,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Abilities {
    pub(crate) editor: Editor,
    pub(crate) reads_markdown: bool,
    pub(crate) takes_document_changes: bool,
    pub(crate) takes_snippets: bool,
    pub(crate) nests_symbols: bool,
    pub(crate) shows_progress: bool,
    pub(crate) answers_configuration: bool,
    pub(crate) shows_hints: bool,
    pub(crate) refreshes_hints: bool,
    pub(crate) runs_benchmarks: bool,
    pub(crate) refreshes_lenses: bool,
    pub(crate) prepares_rename: bool,
    pub(crate) resolves_actions: bool,
}

impl Editor {
    /// Our extension sets the option `editor`, because each fork of VS Code has its own name.
    fn of(params: &Value) -> Self {
        let name = params["initializationOptions"]["editor"].as_str();
        let name = name.or(params["clientInfo"]["name"].as_str()).unwrap_or_default();
        match name.to_ascii_lowercase().as_str() {
            "vscode" | "vscodium" | "code-server" | "code - oss" => Self::VsCode,
            name if name.starts_with("visual studio code") => Self::VsCode,
            "neovim" => Self::Neovim,
            "eglot" => Self::Eglot,
            "emacs" | "lsp-mode" => Self::LspMode,
            _ => Self::Other,
        }
    }

    /// Whether a trigger character of one server leaves the buffer's other servers alone. Helix
    /// and lsp-mode would open the main server's menu after each of ours.
    pub(crate) fn keeps_triggers_apart(self) -> bool {
        matches!(self, Self::VsCode | Self::Neovim | Self::Eglot)
    }

    /// Whether it sends all the keys since the last pause as one change.
    pub(crate) fn merges_keys(self) -> bool {
        self == Self::Eglot
    }
}

impl Abilities {
    /// Reads the parameters of `initialize` as plain JSON, so that no unknown value is an error.
    pub(crate) fn new(params: &Value) -> Self {
        let client = &params["capabilities"];
        let (text, workspace) = (&client["textDocument"], &client["workspace"]);
        let editor = Editor::of(params);
        let mut formats = text["hover"]["contentFormat"].as_array().into_iter().flatten();
        let resolved = text["codeAction"]["resolveSupport"]["properties"].as_array();
        let commands = client["experimental"]["commands"]["commands"].as_array();
        Self {
            editor,
            reads_markdown: formats
                .find(|format| *format == "markdown" || *format == "plaintext")
                .is_some_and(|format| format == "markdown"),
            takes_document_changes: workspace["workspaceEdit"]["documentChanges"] == true,
            takes_snippets: text["completion"]["completionItem"]["snippetSupport"] == true,
            nests_symbols: text["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            shows_progress: client["window"]["workDoneProgress"] == true,
            answers_configuration: workspace["configuration"] == true,
            shows_hints: text["inlayHint"].is_object(),
            refreshes_hints: workspace["inlayHint"]["refreshSupport"] == true,
            runs_benchmarks: commands
                .is_some_and(|commands| commands.contains(&RUN_COMMAND.into())),
            refreshes_lenses: workspace["codeLens"]["refreshSupport"] == true,
            prepares_rename: text["rename"]["prepareSupport"] == true,
            // lsp-mode sends an action to every server that can resolve one, and fails on two
            // answers. That would break the main server's actions as well as ours.
            resolves_actions: editor != Editor::LspMode
                && text["codeAction"]["dataSupport"] == true
                && resolved.is_some_and(|properties| properties.contains(&"edit".into())),
        }
    }
}
