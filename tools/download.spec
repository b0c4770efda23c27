# What PyInstaller puts in the download. tools/build_download.py runs it.
import os
import sys
import sysconfig
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from game.ui.toolkit.font_files import face_file
from game.ui.toolkit.theme import Face

ROOT = Path(SPECPATH).parent
ICON = os.path.join(workpath, "..", "icon.png")
FONTS = ["font_source_sans_pro", "fontpkg_cinzel"]
# Imported by some library for a feature that the game does not use.
UNUSED = """
    _hashlib _ssl ssl _sqlite3 sqlite3 curses readline tkinter unittest doctest pdb pydoc xmlrpc
    setuptools pkg_resources distutils pytest hypothesis mypy
    PIL._avif PIL._imagingcms PIL._imagingft PIL._imagingtk PIL.AvifImagePlugin
    numpy.f2py numpy.testing pygame.camera pygame.midi pygame.pypm zstandard._cffi cffi
""".split()
# Every Linux has these, and older copies would break its graphics drivers and its browser.
THE_SYSTEMS = ("libstdc++.so.6", "libgcc_s.so.1", "libz.so.1")
INSTALLERS_NOTES = {"direct_url.json", "RECORD", "sboms", "uv_cache.json", "uv_build.json"}

data = [(ROOT / name, f"game/_data/{name}") for name in ("assets", "maps")]  # as in a wheel
data += collect_data_files("game")
data += copy_metadata("shieldbreak", recursive=True)  # versions, and the libraries' licences
fonts = {Path(face_file(face)) for face in Face.__args__}
data += [(file, f"{file.parent.parent.name}/files") for file in fonts]
data += [found for font in FONTS for found in collect_data_files(font, includes=["**/LICENSE*"])]
data += collect_data_files("pygame", includes=["**/LGPL.txt"])
for folder in (sys.base_prefix, sysconfig.get_path("stdlib")):
    data += [(file, "python-licence") for file in Path(folder).glob("LICENSE*.txt")]

found = Analysis(
    [str(ROOT / "main.py")],
    pathex=[str(ROOT)],
    datas=[(str(source), folder) for source, folder in data],
    hiddenimports=[*collect_submodules("game"), *FONTS],
    excludes=UNUSED,
)
libraries = [each for each in found.binaries if each[0] not in THE_SYSTEMS]
files = [each for each in found.datas if not INSTALLERS_NOTES & set(Path(each[0]).parts)]
modules = PYZ(found.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else ICON  # a Linux program cannot hold one
    return EXE(modules, found.scripts, name=name, console=console, icon=icon, exclude_binaries=True)


if sys.platform == "win32":  # where a program either has a console or never prints
    programs = [program("Shieldbreak", False), program("shieldbreak-cli", True)]
else:
    programs = [program("shieldbreak", sys.platform == "linux")]
collected = COLLECT(*programs, libraries, files, name="Shieldbreak", upx=False)
if sys.platform == "darwin":
    BUNDLE(
        collected,
        name="Shieldbreak.app",
        icon=ICON,
        version=version("shieldbreak"),
        info_plist={"LSApplicationCategoryType": "public.app-category.strategy-games"},
    )
