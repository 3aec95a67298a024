"""Text of a sample, made safe to show anywhere."""


def printable(data: bytes | str) -> str:
    """Control characters, invisible ones and stray bytes as escapes, which can steer nothing."""
    text = data if isinstance(data, str) else data.decode(errors="backslashreplace")
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def excerpt(data: bytes | str, limit: int = 120) -> str:
    return printable(data[:limit]) + "…" * (len(data) > limit)
