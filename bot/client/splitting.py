"""Breaking a line that is too long for a message in two."""

from msgspec.structs import replace

from bot.replies.blocks import Block, Body, Captioned, Chart, Line, lines
from bot.replies.text import Bar, Extra, Faces, Run, Styled, Text, Typable, joined
from bot.replies.walk import words


def halves(block: Block) -> Body:
    if isinstance(block, Captioned):
        return lines(block.text, Line(block.caption, "small") if block.caption else None)
    if isinstance(block, Chart):
        middle = len(block.rows) // 2
        return Chart(block.rows[:middle]), Chart(block.rows[middle:])
    first, second = _text_halves(block.text)
    continued = "plain" if block.style == "warning" else block.style
    if first and second:
        return Line(first, block.style), Line(second, continued)
    return (Line(first or second, block.style),)


def _text_halves(text: Text) -> tuple[Text, Text]:
    match text:
        case Run(parts, separator):
            middle = len(parts) // 2
            return joined(parts[:middle], separator), joined(parts[middle:], separator)
        case Styled(style, inner):
            first, second = _text_halves(inner)
            return first and Styled(style, first), second and Styled(style, second)
        case Extra(inner):
            return _text_halves(inner)
        case Faces(values=values):
            return _some_faces(text, range(len(values) // 2)), _some_faces(text, range(len(values) // 2, len(values)))
        case Bar(filled=filled, length=length):
            middle = length // 2
            rest = replace(text, filled=max(filled - middle, 0), length=length - middle)
            return replace(text, length=middle), rest
        case Typable(typed):
            start, end = _at_a_space(typed)
            return Typable(start), Typable(end)
    return _at_a_space(words(text))


def _some_faces(faces: Faces, places: range) -> Faces:
    turned = None
    if faces.turned and faces.turned[0] in places:
        turned = faces.turned[0] - places.start, faces.turned[1]
    return replace(
        faces,
        values=faces.values[places.start : places.stop],
        marks=faces.marks[places.start : places.stop],
        turned=turned,
        exploded=tuple(place - places.start for place in faces.exploded if place in places),
    )


def _at_a_space(text: str) -> tuple[str, str]:
    """In the middle of a word, if no space comes shortly before the middle."""
    middle = len(text) // 2
    space = text.rfind(" ", middle // 2, middle)
    if space > 0:
        return text[:space], text[space + 1 :]
    return text[:middle], text[middle:]
