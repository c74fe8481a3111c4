# Builds the packages and tries them on old and new systems. A tag also drafts a release of them.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/package dist
      - name: The tag names the version
        if: github.ref_type == 'tag'
        run: test -f "dist/cuptr-${GITHUB_REF_NAME#v}-linux-x86_64.tar.gz"
      - run: CLANG_TIDY=~/.cache/cuptr-build/llvm/bin/clang-tidy scripts/packaging/try-packages dist
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist

  try:
    needs: build
    runs-on: ubuntu-latest
    strategy:
      matrix:
        include:
          - image: almalinux:8
            install: dnf install -y gcc-c++ cmake make python3.12 tar gzip
          - image: ubuntu:24.04
            install: apt-get update && apt-get install -y g++ cmake make python3-venv
    container: ${{ matrix.image }}
    steps:
      - run: ${{ matrix.install }}
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: packages
          path: dist
      - run: PYTHON=python3.12 scripts/packaging/try-packages dist tarball wheel

  draft:
    needs: try
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: packages
      - run: sha256sum cuptr-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes cuptr-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
