---@brief
---
--- Checks, explains and fixes the benchmark names of stdlib. It runs beside a language's own server.
---
--- `:LspBenchnameSymbols` lists the benchmarks of the file, and `:LspBenchnameSymbols QUERY` finds
--- those of the workspace.

--- Each server's symbols replace the list that the one before it filled, so ours give way.
---@type lsp.Handler
local function symbols_unless_served(err, result, ctx, config)
  for _, client in ipairs(vim.lsp.get_clients({ bufnr = ctx.bufnr, method = ctx.method })) do
    if client.id ~= ctx.client_id then
      return
    end
  end
  return vim.lsp.handlers[ctx.method](err, result, ctx, config)
end

---@param client vim.lsp.Client
---@param bufnr integer
---@param query string
local function list_symbols(client, bufnr, query)
  local method, params = 'workspace/symbol', { query = query }
  if query == '' then
    method, params = 'textDocument/documentSymbol', { textDocument = vim.lsp.util.make_text_document_params(bufnr) }
  end
  client:request(method, params, vim.lsp.handlers[method], bufnr)
end

--- These plugins open the menu of every server after a trigger character of one. Neovim's own
--- completion doesn't.
---@return boolean
local function shares_triggers()
  return package.loaded['mini.completion'] ~= nil or (pcall(require, 'blink.cmp'))
end

---@type vim.lsp.Config
return {
  cmd = { 'benchname', 'server' },
  filetypes = { 'javascript', 'c', 'cpp', 'fortran', 'python', 'julia', 'r' },
  -- In order of preference: stdlib has a package.json for each of its thousands of packages.
  root_markers = { '.git', 'benchname.toml', 'package.json' },
  handlers = {
    ['textDocument/documentSymbol'] = symbols_unless_served,
    ['workspace/symbol'] = symbols_unless_served,
  },
  on_init = function(client)
    if shares_triggers() then
      client.server_capabilities.completionProvider.triggerCharacters = nil
    end
  end,
  on_attach = function(client, bufnr)
    vim.api.nvim_buf_create_user_command(bufnr, 'LspBenchnameSymbols', function(command)
      list_symbols(client, bufnr, command.args)
    end, { nargs = '?', desc = 'List the benchmarks of this file, or find those of the workspace' })
  end,
}
