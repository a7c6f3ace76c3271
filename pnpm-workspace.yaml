packages:
  - packages/*

allowBuilds:
  esbuild: false
  node: true

catalog:
  "@types/picomatch": ^4.0.3
  diff: ^10.0.1
  # execa 10 does not load on Node 20.
  execa: ~9.6.0
  markdown-it: ^15.2.2
  # A plugin is built on this, also when it is installed from a git URL on an older Node.
  node: 22.19.0
  p-limit: ^7.3.3
  p-map: ^7.1.2
  picomatch: ^4.0.7
  rolldown: ^1.6.0
  text-extensions: ^3.1.0
  zod: ^4.6.7

# The test kit drives the host package, whose own tests use the kit.
ignoreWorkspaceCycles: true

# The AI SDK offers to install instructions for coding agents.
permissions:
  ai:
    skills: false
