"""A picture's pixels. It is apart from `pictures`, which need not load pygame."""

import io

import pygame
from PIL import Image, ImageOps

from game.files.pictures import DAMAGED, Picture, open_image
from game.files.problems import bad


def decode_picture(picture: Picture, upright: bool = False) -> Image.Image:
    """The pixels as RGBA, or the first frame's. Raises BadInput.

    `upright` turns a photograph as its EXIF tag asks, which Tiled never does.
    """
    try:
        if picture.kind == "svg":
            surface = pygame.image.load_sized_svg(io.BytesIO(picture.data()), picture.size)
            image = Image.frombytes("RGBA", surface.size, pygame.image.tobytes(surface, "RGBA"))
            return image.resize(picture.size)
        image = open_image(picture.data())
        if image.size != picture.size:
            raise ValueError("it has changed since it was first read")
        if upright and picture.rotated:
            ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":  # which `convert` would clip to white
            image = image.point(lambda grey: grey / 256)
        return image.convert("RGBA")
    except (pygame.error, *DAMAGED) as error:
        name = "An embedded picture" if isinstance(picture.source, bytes) else picture.source
        raise bad(name, "", f"cannot be drawn ({error}): save it again as a PNG") from error
