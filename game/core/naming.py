"""The names under which classes are saved and logged. Renaming one changes the save format."""

import re


def snake(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()
