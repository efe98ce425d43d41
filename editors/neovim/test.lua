-- With `gamespec` on the PATH: nvim --clean --headless -n -l editors/neovim/test.lua
dofile(vim.fs.joinpath(vim.fs.dirname(arg[0]), "gamespec.lua"))

local TEST_TIMEOUT_MS = 60000
local pass_count = 0

local function wait_until(description, condition)
  assert(vim.wait(TEST_TIMEOUT_MS, condition, 20), "timed out waiting for " .. description)
  pass_count = pass_count + 1
end

local function make_hint_condition(text)
  return function()
    return vim.iter(vim.lsp.inlay_hint.get({ bufnr = 0 })):any(function(hint)
      return hint.inlay_hint.position.line == 1 and hint.inlay_hint.label:find(text, 1, true) ~= nil
    end)
  end
end

local function set_line(index, text)
  vim.api.nvim_buf_set_lines(0, index, index + 1, true, { text })
end

local file = vim.fn.tempname() .. " две кучи.game"
vim.fn.writefile({ "state куча", "start 7", "move take(k in 1..2) when k <= куча: куча -= k" }, file)
vim.cmd.edit(vim.fn.fnameescape(file))
wait_until("the hint W3", make_hint_condition("W3"))

local client = vim.lsp.get_clients({ name = "gamespec" })[1]
local params = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = 1, character = 6 } }
local hover = client:request_sync("textDocument/hover", params, TEST_TIMEOUT_MS).result.contents.value
wait_until("the moves in the hover", function()
  return hover:find("take", 1, true) ~= nil
end)

set_line(2, "move take(k in 1..6) when k <= куча: куча -= k")
wait_until("the hint L1 after an edit", make_hint_condition("L1"))

set_line(2, "move take(k in 1..6) when k <= куча: кучи -= k")
wait_until("an error at the misspelt name", function()
  local error = vim.diagnostic.get(0)[1]
  return error ~= nil and vim.fn.getline(3):sub(error.col + 1, error.end_col) == "кучи"
end)

client:stop()
wait_until("the server exit", function()
  return vim.lsp.get_client_by_id(client.id) == nil
end)
io.stdout:write(("neovim: %d passed, 0 failed\n"):format(pass_count))
