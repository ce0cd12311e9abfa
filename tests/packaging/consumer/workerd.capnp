using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (services = [(name = "main", worker = (
  compatibilityDate = "2025-01-01",
  modules = [
    (name = "main.js", esModule = embed "workerd/main.js"),
    (name = "agentsignore.wasm", wasm = embed "node_modules/agentsignore/pkg/dist/workerd/agentsignore.wasm"),
    (name = "shell.wasm", wasm = embed "node_modules/agentsignore/pkg/dist/workerd/shell.wasm"),
  ],
))]);
