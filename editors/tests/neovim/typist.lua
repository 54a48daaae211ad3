-- The init file of the tests that press real keys. It starts the servers in `g:servers`, and keeps
-- records in the home folder.

local function record(file, lines)
  vim.fn.writefile(lines, vim.fs.joinpath(vim.env.HOME, file), 'a')
end

record('errors', {})
vim.o.completeopt = 'menuone,noselect'
vim.g.attached = 0
vim.o.statusline = 'attached: %{g:attached}'

vim.lsp.config('typescript', {
  cmd = { 'typescript-language-server', '--stdio' },
  filetypes = { 'javascript' },
  root_markers = { '.git' },
  init_options = { disableAutomaticTypingAcquisition = true, tsserver = { useSyntaxServer = 'never' } },
})
-- A day, so that no slow machine makes a pause. With no debounce, the server sees each key's text.
vim.lsp.config('benchname', { init_options = { typingDelay = 86400000 }, flags = { debounce_text_changes = 0 } })
vim.lsp.enable(vim.g.servers)

vim.api.nvim_create_autocmd('LspAttach', {
  callback = function(event)
    local autotrigger = vim.list_contains(vim.g.servers, 'typescript')
    vim.lsp.completion.enable(true, event.data.client_id, event.buf, { autotrigger = autotrigger })
    vim.g.attached = vim.g.attached + 1
    vim.cmd.redrawstatus()
  end,
})

vim.api.nvim_create_autocmd('DiagnosticChanged', {
  callback = function(event)
    for _, it in ipairs(event.data.diagnostics) do
      if it.source == 'benchname' and it.severity == vim.diagnostic.severity.ERROR then
        record('errors', { it.code })
      end
    end
  end,
})

vim.api.nvim_create_autocmd('LspRequest', {
  callback = function(event)
    local request, client = event.data.request, vim.lsp.get_client_by_id(event.data.client_id)
    if client.name == 'typescript' and request.type == 'pending' and request.method == 'textDocument/completion' then
      record('typescript-completions', { vim.trim(vim.api.nvim_get_current_line()) })
    end
  end,
})
