# Builds the program and the VS Code extension for each platform. A tag such as v0.1.0 also drafts a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runners, so that the program needs no newer glibc than 2.35.
          - { runner: ubuntu-22.04, platform: linux-x64 }
          - { runner: ubuntu-22.04-arm, platform: linux-arm64 }
          - { runner: macos-15-intel, platform: darwin-x64 }
          - { runner: macos-15, platform: darwin-arm64 }
          - { runner: windows-2022, platform: win32-x64, suffix: .exe, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      NAME: gamespec-${{ matrix.platform }}
      PLATFORM: ${{ matrix.platform }}
      PROGRAM: target/release/gamespec${{ matrix.suffix }}
      RUSTFLAGS: ${{ matrix.rustflags }}
      RUSTUP_TOOLCHAIN: "1.100"
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked --package gamespec
      - name: Solve the examples on this platform
        run: '"$PROGRAM" check examples'
      - name: Package
        run: |
          mkdir -p "$NAME" out
          cp -R "$PROGRAM" LICENSE README.md examples "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "out/$NAME.zip" "$NAME"; else tar -czf "out/$NAME.tar.gz" "$NAME"; fi
          npm --prefix editors/vscode ci
          npm --prefix editors/vscode run package -- --server "$PROGRAM" --target "$PLATFORM"
          mv editors/vscode/gamespec.vsix "out/$NAME.vsix"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: out
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: out
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" out/* --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
