#!/usr/bin/env bash
# Runs Windows' Python on this checkout, under wine. It needs wine and micromamba.
#
#     tools/wine.sh main.py                       # the game, in a real window
#     tools/wine.sh -m pytest tests/files         # tests
#     tools/wine.sh -m tools.build_download       # the Windows download
#
# The first run installs Python and the libraries in build/wine. Delete that to start afresh.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$PWD/build/wine

export WINEPREFIX=$folder/prefix WINEDEBUG=-all
# No offers to install .NET or a browser, no menu entries, no debugger; Microsoft's C library.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b"

if [ ! -d "$folder/python" ]; then
    # Python 3.12 crashes wine 8.
    micromamba create -q -y -p "$folder/python" --platform win-64 -c conda-forge python=3.11
fi
if ! cmp -s pyproject.toml "$folder/installed.toml"; then
    # A later typer needs pydantic-core, which wine 8 cannot load.
    ./run uv pip install -q --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
        --target "$folder/python/Lib/site-packages" \
        --editable . --group download pytest hypothesis typer==0.20.0
    wine winecfg -v win10
    # Wine's own lacks functions that numpy calls, and a frozen program looks only here.
    cp --remove-destination "$folder/python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32"
    cp pyproject.toml "$folder/installed.toml"
fi

# Python cannot start under wine if one of its streams is a file, so each is made a pipe.
export WINEPATH="Z:$folder/python/Library/bin"
: | wine "$folder/python/python.exe" "$@" 2>&1 | cat
