-- Starts cuptr-clangd for CUDA, C and C++ files. Needs no plugin; Neovim 0.7 or later.
local clients = {}

vim.filetype.add({ extension = { cuh = "cuda" } })
vim.api.nvim_create_autocmd("FileType", {
  pattern = { "cuda", "c", "cpp" },
  callback = function(event)
    local root = vim.fn.getcwd()
    clients[root] = clients[root]
      or vim.lsp.start_client({ name = "cuptr-clangd", cmd = { "cuptr-clangd" }, root_dir = root })
    vim.lsp.buf_attach_client(event.buf, clients[root])
  end,
})
