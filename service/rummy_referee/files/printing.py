"""Showing someone else's text safely."""


def printable(text: str) -> str:
    """Someone's text with its control characters spelt out, so that it cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
