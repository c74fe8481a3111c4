# Copy to .github/workflows/cuptr.yml, and put the owner of your cuptr repository for OWNER.
name: cuptr
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  security-events: write

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian 12 packages LLVM 22. An image with cuptr installed saves building it.
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git
      - uses: actions/checkout@v4
      - uses: OWNER/cuptr@main
        with:
          baseline: cuptr-baseline.json
          sarif: cuptr.sarif
      - if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: cuptr.sarif
