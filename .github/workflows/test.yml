name: test
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  unit:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - run: npx -y pnpm@12 install --frozen-lockfile
      - run: npx -y pnpm@12 exec vitest run

  # Format, lint, types, the unit tests and the end-to-end tests.
  test:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu ships Chromium only as a snap. bubblewrap needs user namespaces.
    container:
      image: node:20-bookworm
      options: --privileged --init
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
