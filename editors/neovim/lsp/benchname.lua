---@brief
---
--- Checks, explains and fixes the benchmark names of stdlib. It runs beside a language's own server.
---
--- `:LspBenchnameSymbols` lists the benchmarks of the file, and `:LspBenchnameSymbols QUERY` finds
--- those of the workspace. `grx` on a benchmark's line runs it.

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

--- The command of the lenses: saves every file, and runs benchname in a terminal window.
---@param command lsp.Command
---@param ctx { client_id: integer }
local function run(command, ctx)
  -- `:wall` would fail on a buffer with no name.
  for _, buffer in ipairs(vim.fn.getbufinfo({ bufmodified = 1 })) do
    if buffer.name ~= '' and vim.bo[buffer.bufnr].buftype == '' then
      vim.api.nvim_buf_call(buffer.bufnr, function()
        vim.cmd('silent update')
      end)
    end
  end
  -- Two runs would share the processor, and the add-on's build folder.
  for _, buffer in ipairs(vim.fn.getbufinfo()) do
    if buffer.variables.benchname_job then
      vim.fn.jobstop(buffer.variables.benchname_job)
      vim.fn.jobwait({ buffer.variables.benchname_job })
      vim.api.nvim_buf_delete(buffer.bufnr, { force = true })
    end
  end
  local server = assert(vim.lsp.get_client_by_id(ctx.client_id)).config.cmd
  local program = vim.fn.exepath(type(server) == 'table' and server[1] or 'benchname')
  local argument = command.arguments[1]
  vim.cmd('botright new')
  local window = vim.api.nvim_get_current_win()
  local buffer = vim.api.nvim_get_current_buf()
  local function on_exit()
    if vim.api.nvim_win_is_valid(window) and vim.api.nvim_win_get_buf(window) == buffer then
      vim.wo[window][0].winbar = ''
    end
  end
  local options = { term = true, cwd = argument.cwd, on_exit = on_exit }
  local job = vim.fn.jobstart({ program, unpack(argument.args) }, options)
  vim.b.benchname_job = job
  vim.wo[window][0].winbar = 'Running benchmarks: CTRL-C in this window cancels'
  vim.keymap.set('n', '<C-c>', function()
    -- This fails once the run has ended.
    pcall(vim.fn.chansend, job, vim.keycode('<C-c>'))
  end, { buffer = buffer, desc = 'Cancel the run' })
  -- With the cursor on the last line, the window follows the output.
  vim.cmd('normal! G')
end

---@param bufnr integer
local function show_lenses(bufnr)
  if vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = bufnr })
  end
  -- Neovim 0.11 updates lenses only when it is told to.
  local function refresh()
    vim.lsp.codelens.refresh({ bufnr = bufnr })
  end
  vim.api.nvim_create_autocmd({ 'TextChanged', 'InsertLeave' }, { buffer = bufnr, callback = refresh })
  refresh()
end

---@type vim.lsp.Config
return {
  cmd = { 'benchname', 'server' },
  filetypes = { 'javascript', 'c', 'cpp', 'fortran', 'python', 'julia', 'r', 'json' },
  root_dir = function(bufnr, on_dir)
    -- Of JSON files, only a package.json matters: it shows the findings of its package.
    if vim.bo[bufnr].filetype ~= 'json' or vim.fs.basename(vim.api.nvim_buf_get_name(bufnr)) == 'package.json' then
      -- With no folder, Neovim goes by `root_markers`.
      on_dir(nil)
    end
  end,
  -- In order of preference: stdlib has a package.json for each of its thousands of packages.
  root_markers = { '.git', 'benchname.toml', 'package.json' },
  capabilities = { experimental = { commands = { commands = { 'benchname.run' } } } },
  commands = { ['benchname.run'] = run },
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
    -- A file with no benchmark keeps the user's own choice about lenses.
    local params = { textDocument = vim.lsp.util.make_text_document_params(bufnr) }
    client:request('textDocument/codeLens', params, function(_, lenses)
      if lenses and #lenses > 0 and vim.api.nvim_buf_is_valid(bufnr) then
        show_lenses(bufnr)
      end
    end, bufnr)
    vim.api.nvim_buf_create_user_command(bufnr, 'LspBenchnameSymbols', function(command)
      list_symbols(client, bufnr, command.args)
    end, { nargs = '?', desc = 'List the benchmarks of this file, or find those of the workspace' })
  end,
}
