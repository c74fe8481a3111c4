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
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/cuptr@main
        with:
          baseline: cuptr-baseline.json
          sarif: cuptr.sarif
      - if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: cuptr.sarif
