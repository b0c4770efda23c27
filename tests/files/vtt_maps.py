"""A small Universal VTT map, in the form that Dungeondraft exports."""

import base64
import io
import json

from PIL import Image


def picture(size=(128, 96), kind="PNG"):
    Image.new("RGB", size, (90, 140, 200)).save(data := io.BytesIO(), kind)
    return base64.b64encode(data.getvalue()).decode()


def points(*pairs):
    """In the level's own squares: the export is cropped to 8 by 6, from (10, 20)."""
    return [{"x": x + 10, "y": y + 20} for x, y in pairs]


def export(**changes):
    """A room of 4 by 4, with a door on its east side and a window on its north."""
    return {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 10, "y": 20}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 16,
        },
        "line_of_sight": [
            points((3, 1), (5, 1), (5, 2)),
            points((5, 3), (5, 5), (5, 5), (1, 5), (1, 1), (2, 1)),
            points((40, 0), (40, 6)),
        ],
        "objects_line_of_sight": [],
        "portals": [
            {"bounds": points((5, 3), (5, 2)), "closed": True, "rotation": 1.57},
            {"bounds": points((2, 1), (3, 1)), "closed": False, "freestanding": False},
            {"bounds": points((40, 6), (40, 7)), "closed": True},
        ],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "image": picture(),
    } | changes  # fmt: skip


def written(folder, name="crypt.dd2vtt", **changes):
    (path := folder / name).write_text(json.dumps(export(**changes), indent="\t"), encoding="utf-8")
    return path
