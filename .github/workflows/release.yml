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
          # With the C library linked in, the program runs on an older Linux than the one that built it.
          - os: ubuntu-24.04
            target: x86_64-unknown-linux-gnu
            # Packed relocations save a megabyte.
            flags: -Ctarget-feature=+crt-static -Clink-arg=-Wl,-z,pack-relative-relocs
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, flags: -Ctarget-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: cargo install --locked --debug cargo-dist@0.34.0
      - run: dist build --artifacts local --target ${{ matrix.target }} --tag "$GITHUB_REF_NAME"
        env:
          RUSTFLAGS: ${{ matrix.flags }}
      - run: target/${{ matrix.target }}/dist/tutelage run --quiet
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.target }}
          path: target/distrib/tutelage-${{ matrix.target }}.*

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./tutelage-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
