name: Downloads

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      # uv's own Python runs on older systems than the runner's does.
      UV_MANAGED_PYTHON: "1"
      SDL_AUDIODRIVER: dummy
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(uv version --short)"
      - name: Install
        run: uv sync --locked --no-dev --group download
      - name: Build
        run: uv run --no-sync python -m tools.build_download
      - name: Play it
        if: runner.os != 'Linux'
        run: uv run --no-sync python -m tools.check_download
      - name: Play it on a virtual display
        if: runner.os == 'Linux'
        run: xvfb-run -a -s "-screen 0 1280x800x24" uv run --no-sync python -m tools.check_download
      - uses: actions/upload-artifact@v5
        with:
          name: ${{ runner.os }}
          path: dist/shieldbreak-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - name: Attach them to a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" shieldbreak-* --draft --verify-tag --title "Shieldbreak ${GITHUB_REF_NAME#v}"
