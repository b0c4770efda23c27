"""The little grammar that the game's sentences need."""


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    """A title, for the middle of a sentence."""
    return text[:1].lower() + text[1:]


def with_article(noun: str) -> str:
    return f"{'an' if noun.startswith(tuple('aeiou')) else 'a'} {noun}"
