name: test
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu ships Chromium only as a snap. bubblewrap needs user namespaces.
    container:
      image: node:20-bookworm
      options: --privileged --init
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
