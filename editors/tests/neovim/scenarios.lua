-- Run as `nvim -l scenarios.lua RUNTIME SCENARIO`. An error fails the test.

vim.opt.runtimepath:prepend(arg[1])
vim.cmd('filetype on')

local function eventually(what, attempt)
  local result
  local is_met = vim.wait(120000, function()
    result = attempt()
    return result and true or false
  end, 20)
  assert(is_met, 'gave up waiting for ' .. what)
  return result
end

local function has(text, ...)
  for _, piece in ipairs({ ... }) do
    if not text:find(piece, 1, true) then
      return false
    end
  end
  return true
end

local function path_of(file)
  return vim.fs.joinpath(vim.env.STDLIB, file)
end

local function open(file)
  vim.cmd.edit(vim.fn.fnameescape(path_of(file)))
end

local function go_to(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search('\\V' .. pattern) > 0, 'the buffer lacks ' .. pattern)
end

local function diagnostic(code)
  return eventually(code .. ' in ' .. vim.fn.bufname(), function()
    return vim.iter(vim.diagnostic.get(0)):find(function(it)
      return it.source == 'benchname' and it.code == code
    end)
  end)
end

local function assert_hover(pattern, ...)
  go_to(pattern)
  vim.lsp.buf.hover()
  local window = eventually('the hover', function()
    local id = vim.b.lsp_floating_preview
    return id and vim.api.nvim_win_is_valid(id) and id
  end)
  local text = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, false), '\n')
  vim.api.nvim_win_close(window, true)
  assert(has(text, ...), text)
end

local function await_edit(action)
  local tick = vim.b.changedtick
  action()
  eventually('an edit', function()
    return vim.b.changedtick ~= tick
  end)
end

local function await_answers()
  eventually('the servers to answer', function()
    return vim.iter(vim.lsp.get_clients()):all(function(client)
      return next(client.requests) == nil
    end)
  end)
end

--- What all the servers together answer at `pattern`, as text.
local function answers(method, pattern)
  go_to(pattern)
  local params = vim.lsp.util.make_position_params(0, 'utf-16')
  params.context = { includeDeclaration = true, triggerKind = 1 }
  return vim.inspect(assert(vim.lsp.buf_request_sync(0, method, params, 120000)))
end

local function highlights(pattern)
  go_to(pattern)
  vim.lsp.buf.clear_references()
  vim.lsp.buf.document_highlight()
  await_answers()
  local namespace = vim.api.nvim_get_namespaces()['nvim.lsp.references']
  local marks = vim.api.nvim_buf_get_extmarks(0, namespace, 0, -1, { details = true })
  local texts = vim.iter(marks):map(function(mark)
    return vim.api.nvim_buf_get_text(0, mark[2], mark[3], mark[4].end_row, mark[4].end_col, {})[1]
  end)
  return texts:join(' ')
end

local function token_type(pattern)
  go_to(pattern)
  return eventually('a token at ' .. pattern, function()
    vim.cmd.redraw()
    return (vim.lsp.semantic_tokens.get_at_pos() or {})[1]
  end).type
end

local function listed(action)
  local window = vim.api.nvim_get_current_win()
  vim.fn.setqflist({})
  vim.fn.setloclist(window, {})
  action()
  await_answers()
  vim.api.nvim_set_current_win(window)
  return vim.inspect({ vim.fn.getqflist(), vim.fn.getloclist(window) })
end

local scenarios = {}

function scenarios.fix()
  vim.lsp.enable('benchname')
  open('scale/benchmark/benchmark.js')
  local found = diagnostic('inconsistent-parameter-order')
  local marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})
  assert(marked[1] == 'len=%d,dtype=%s', marked[1])
  assert(has(listed(vim.lsp.buf.document_symbol), '::strided'))
  assert_hover('len=%d,dtype', '@stdlib/scale::strided:len={len},dtype={dt}', 'Facet')
  await_edit(function()
    vim.lsp.buf.code_action({
      apply = true,
      filter = function(action)
        return action.title == 'Reorder the parameters'
      end,
    })
  end)
  eventually('the diagnostic to go', function()
    return #vim.diagnostic.get(0) == 0
  end)
  vim.cmd.write()
end

function scenarios.languages()
  vim.lsp.enable('benchname')
  open('scale/benchmark/benchmark.js')
  for _, extension in ipairs({ 'js', 'c', 'cpp', 'f', 'py', 'jl', 'R' }) do
    open('sin/benchmark/benchmark.' .. extension)
    diagnostic('duplicate-parameter')
  end
  assert(#vim.lsp.get_clients() == 1, 'two packages started two servers')
end

function scenarios.manifest()
  vim.lsp.enable('benchname')
  open('scale/other.json')
  local other = vim.api.nvim_get_current_buf()
  open('scale/package.json')
  eventually('a finding in a closed file', function()
    return vim.iter(vim.diagnostic.get()):find(function(it)
      return it.code == 'inconsistent-parameter-order'
    end)
  end)
  assert(#vim.lsp.get_clients({ bufnr = other }) == 0, 'another JSON file has the server')
end

function scenarios.settings()
  vim.lsp.config('benchname', { settings = { benchname = { rules = { ['inconsistent-parameter-order'] = 'error' } } } })
  vim.lsp.enable('benchname')
  open('scale/benchmark/benchmark.js')
  eventually('the level from the settings', function()
    return diagnostic('inconsistent-parameter-order').severity == vim.diagnostic.severity.ERROR
  end)
end

--- Waits until a file, open or not, has the diagnostics of just these rules.
local function see_rules(file, ...)
  local expected = { ... }
  eventually(vim.inspect(expected) .. ' in ' .. file, function()
    local rules = vim.tbl_map(function(found)
      return found.code
    end, vim.diagnostic.get(vim.fn.bufadd(path_of(file))))
    return vim.deep_equal(vim.list.unique(rules), expected)
  end)
end

local function git(...)
  local command = { 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ... }
  assert(vim.system(command):wait().code == 0)
end

local ORDER = 'inconsistent-parameter-order'

function scenarios.closed()
  vim.lsp.enable('benchname')
  local c = 'scale/benchmark/c/benchmark.c'
  local right = vim.fn.readfile(path_of(c))
  vim.fn.writefile({ 'puts( "# c::scale::n=1" );' }, path_of(c))
  open('scale/benchmark/benchmark.js')
  see_rules(c, 'parameter-in-facets')
  assert(has(listed(vim.diagnostic.setqflist), 'n=1'))
  vim.fn.writefile(right, path_of(c))
  see_rules(c)

  local client = vim.lsp.get_clients()[1]
  for _, case in ipairs({ { 'workspace', 'duplicate-parameter' }, { 'package' } }) do
    client:notify('workspace/didChangeConfiguration', { settings = { benchname = { diagnosticScope = case[1] } } })
    see_rules('sin/benchmark/benchmark.c', case[2])
  end
end

function scenarios.disk()
  vim.lsp.enable('benchname')
  local benchmark, copy = 'scale/benchmark/benchmark.js', 'scale/benchmark/copy.js'
  open(benchmark)
  for _, case in ipairs({ { 'sin', 'stale-package-name', ORDER }, { 'scale', ORDER } }) do
    open('scale/package.json')
    vim.cmd.substitute([[/stdlib\/\zs\w*/]] .. case[1])
    vim.cmd.write()
    see_rules(benchmark, unpack(case, 2))
  end

  local settings = vim.fs.joinpath(vim.fs.dirname(vim.fn.getcwd()), 'benchname.toml')
  vim.fn.writefile({ "rules.inconsistent-parameter-order = 'off'" }, settings)
  see_rules(benchmark)
  os.remove(settings)
  see_rules(benchmark, ORDER)

  local known = 'scale/benchmark/known.js'
  vim.fn.writefile({ "bench( '@stdlib/scale::known:dtype=a,len=1', f );" }, path_of(known))
  git('add', '--all')
  git('commit', '--message', 'Without a copy')
  git('checkout', '-b', 'copy')
  vim.uv.fs_copyfile(path_of(known), path_of(copy))
  git('add', '--all')
  git('commit', '--message', 'With a copy')
  open(copy)
  open(known)
  see_rules(known, 'duplicate-name')
  git('checkout', '-')
  see_rules(known)
  go_to('dtype')
  await_edit(function()
    vim.lsp.buf.rename('xtype')
  end)
  vim.cmd.wall()
  assert(not vim.uv.fs_stat(path_of(copy)), 'the rename wrote the deleted file back')

  for _, move in ipairs({ { 'scale', 'moved' }, { 'moved', 'scale' } }) do
    assert(os.rename(path_of(move[1]), path_of(move[2])))
    eventually('the symbols of ' .. move[2], function()
      local found = vim.inspect(vim.lsp.buf_request_sync(0, 'workspace/symbol', { query = 'strided' }, 120000))
      return has(found, move[2] .. '/benchmark') and not has(found, move[1] .. '/benchmark')
    end)
  end
end

function scenarios.plugins()
  vim.lsp.enable('benchname')
  local function triggers()
    open('scale/benchmark/benchmark.js')
    diagnostic('inconsistent-parameter-order')
    local client = vim.lsp.get_clients()[1]
    client:stop()
    eventually('the server to end', function()
      return vim.lsp.get_client_by_id(client.id) == nil
    end)
    vim.cmd.bwipeout()
    return client.server_capabilities.completionProvider.triggerCharacters
  end
  assert(vim.list_contains(triggers(), ','))
  for _, plugin in ipairs({ 'blink.cmp', 'mini.completion' }) do
    package.loaded[plugin] = {}
    assert(triggers() == nil, plugin)
    package.loaded[plugin] = nil
  end
end

function scenarios.beside()
  vim.lsp.config('typescript', {
    cmd = { 'typescript-language-server', '--stdio' },
    filetypes = { 'javascript' },
    root_markers = { '.git' },
    init_options = {
      disableAutomaticTypingAcquisition = true,
      tsserver = { useSyntaxServer = 'never' },
      preferences = { includeInlayParameterNameHints = 'all', includeInlayFunctionLikeReturnTypeHints = true },
    },
  })
  vim.lsp.config('benchname', { init_options = { semanticTokens = true } })
  vim.lsp.enable({ 'typescript', 'benchname' })
  vim.lsp.inlay_hint.enable()
  open('scale/benchmark/benchmark.js')
  eventually('both servers', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 2
  end)
  diagnostic('inconsistent-parameter-order')

  assert_hover('measure );', 'Times one multiplication')
  assert_hover('strided', 'Facet')
  assert(has(answers('textDocument/completion', 'exports'), 'label = "exports"'))
  assert(has(answers('textDocument/completion', 'dtype=%s,len'), 'label = "dtype"'))
  assert(has(answers('textDocument/references', 'dtype'), 'benchmark.c', 'benchmark.f'))
  assert(has(highlights('measure );'), 'measure measure measure'))
  assert(has(highlights('dtype'), 'dtype dtype'))
  assert(token_type('measure );') == 'function')
  assert(token_type('strided') == 'enumMember')
  eventually('the hints of both', function()
    return has(vim.inspect(vim.lsp.inlay_hint.get({ bufnr = 0 })), 'void', '::strided:len={len}')
  end)

  -- The list is the last answer's, so ours is held back to make it the last.
  local ours = vim.lsp.get_clients({ name = 'benchname' })[1]
  local process = assert(vim.iter(vim.api.nvim_get_proc_children(vim.fn.getpid())):find(function(pid)
    return vim.api.nvim_get_proc(pid).name == 'benchname'
  end))
  local symbols = listed(function()
    vim.uv.kill(process, 'sigstop')
    vim.lsp.buf.document_symbol()
    local is_listed = vim.wait(120000, function()
      return #vim.fn.getloclist(0) > 0
    end)
    vim.uv.kill(process, 'sigcont')
    assert(is_listed and next(ours.requests))
  end)
  assert(has(symbols, 'measure'), symbols)
  assert(has(listed(vim.cmd.LspBenchnameSymbols), '::strided'))
  eventually('the index', function()
    return has(
      listed(function()
        vim.cmd.LspBenchnameSymbols('julia')
      end),
      'julia::sin'
    )
  end)

  for pattern, new_name in vim.spairs({ dtype = 'xtype', ['measure );'] = 'timed' }) do
    go_to(pattern)
    await_edit(function()
      vim.lsp.buf.rename(new_name)
    end)
    await_answers()
  end
  vim.cmd.wall()
end

scenarios[arg[2]]()
