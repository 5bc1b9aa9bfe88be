"""A chart as rows of fixed-width text, which both front ends show."""

from bot.replies.blocks import Chart

_WIDTH = 12
"""With a label and a figure, this fills a phone's code block."""


def bars(chart: Chart) -> list[str]:
    """The largest size fills the width."""
    label_width = max(len(label) for label, _, _ in chart.rows)
    figure_width = max(len(figure) for _, _, figure in chart.rows)
    scale = _WIDTH / (max(size for _, size, _ in chart.rows) or 1)
    return [
        f"{label:>{label_width}} {figure:>{figure_width}} {'█' * round(size * scale)}".rstrip()
        for label, size, figure in chart.rows
    ]
