"""Dice, tracks and charts as characters, which both front ends show."""

from bot.replies.reply import Chart
from bot.replies.spans import Bar, Faces, Mark

_FATE = {-1: "−", 0: "0", 1: "+"}
_SMALL_NUMBERS = [str(face) for face in range(101)]
_FILLED = {"yellow": "🟨", "red": "🟥", "purple": "🟪", "green": "🟩"}


def face_texts(faces: Faces) -> list[str]:
    if faces.fate:
        texts = [_FATE[face] for face in faces.values]
    elif faces.sides < len(_SMALL_NUMBERS):
        texts = [_SMALL_NUMBERS[face] for face in faces.values]
    else:
        texts = list(map(str, faces.values))
    for place in faces.exploded:
        texts[place] += "!"
    return texts


def marks_of(faces: Faces) -> tuple[Mark, ...]:
    """One a die, even where they are simply added up."""
    return faces.marks or tuple("plain" for _ in faces.values)


def track(bar: Bar) -> str:
    row = (_FILLED[bar.colour] * bar.filled).ljust(bar.length, "⬜")[: bar.length]
    return " ".join(row[start : start + bar.group] for start in range(0, bar.length, bar.group))


_CHART_WIDTH = 12
"""With a label and a figure, this fills a phone's code block."""


def bars(chart: Chart) -> list[str]:
    """The largest size fills the width."""
    label_width = max(len(label) for label, _, _ in chart.rows)
    figure_width = max(len(figure) for _, _, figure in chart.rows)
    scale = _CHART_WIDTH / (max(size for _, size, _ in chart.rows) or 1)
    return [
        f"{label:>{label_width}} {figure:>{figure_width}} {'█' * round(size * scale)}".rstrip()
        for label, size, figure in chart.rows
    ]
