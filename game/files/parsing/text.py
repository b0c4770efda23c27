"""Which encoding an editor saved a text in."""

import codecs


def wide_encoding(raw: bytes) -> str | None:
    """UTF-32 or UTF-16, by its mark or else by its zero bytes. None for any other text."""
    if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if raw.count(0) > len(raw) // 8:
        return "utf-16-le" if raw[1::2].count(0) > raw[::2].count(0) else "utf-16-be"
    return None
