-- For Neovim 0.11 or later, with `gamespec` on the PATH. Copy this file to ~/.config/nvim/plugin/.
vim.filetype.add({ extension = { game = "gamespec" } })
vim.lsp.config("gamespec", {
  cmd = { "gamespec", "lsp" },
  filetypes = { "gamespec" },
  on_attach = function(_, buffer)
    vim.bo[buffer].commentstring = "# %s"
    vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
  end,
})
vim.lsp.enable("gamespec")
