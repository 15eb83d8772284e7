name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64, program: tutelage }
          - { os: macos-latest, name: macos-arm64, program: tutelage }
          - { os: windows-latest, name: windows-x86_64, program: tutelage.exe }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo build --release --locked
      - run: target/release/tutelage run --quiet
      - name: Pack the program with its manual and examples
        run: |
          mkdir tutelage
          cp -R "target/release/${{ matrix.program }}" README.md LICENSE-* docs scenarios tutelage
          tar -czf "tutelage-${{ matrix.name }}.tar.gz" tutelage
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: "*.tar.gz"

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
