"""Mentions in colour: the colours of every view, and the static one that notebooks show."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import count, pairwise
from typing import Any

# Figure 2 of Doğan & Lu (2012): yellow, green, blue, purple.
PAPER_COLOURS = {
    "SpecificDisease": "#ffe866",
    "DiseaseClass": "#a8e6a1",
    "CompositeMention": "#a5d2ff",
    "Modifier": "#d9b8ff",
}
_FIXED_COLOURS = {**PAPER_COLOURS, "Disease": "#ffc98b"}


def colours(types: Iterable[str]) -> dict[str, str]:
    """A light CSS colour for each type."""
    others = map(spare_colour, count())
    return {name: _FIXED_COLOURS.get(name) or next(others) for name in dict.fromkeys(types)}


def spare_colour(index: int) -> str:
    """Long steps round the colour wheel, so that neighbours in a legend differ most."""
    return f"hsl({(335 + 203 * index) % 360}, 65%, {84 - 6 * (index // 4 % 3)}%)"


def highlight(label: str, text: str, title_end: int, mentions: Sequence[Any]) -> str:
    """An HTML fragment with no script or style sheet: a legend, then the text."""
    palette = colours(sorted(mention.type for mention in mentions))
    pieces = [(span, m) for m in mentions for span in m.fragments or [(m.start, m.end)]]
    cuts = {0, title_end, len(text), *(cut for span, _ in pieces for cut in span)}
    waiting = sorted(pieces, key=lambda piece: piece[0], reverse=True)
    covering: list[tuple[tuple[int, int], Any]] = []
    parts = []
    for start, end in pairwise(sorted(cuts)):
        while waiting and waiting[-1][0][0] <= start:
            covering.append(waiting.pop())
        covering = [(span, mention) for span, mention in covering if span[1] > start]
        part = escape(text[start:end])
        for _, mention in sorted(covering, key=lambda piece: piece[0][1] - piece[0][0]):
            if mention.score is not None and mention.end == end:
                part += f'<sub style="user-select:none"> {mention.score:.2f}</sub>'
            part = _mark(part, mention.type, palette)
        parts.append(f"<b>{part}</b>" if end <= title_end else part)
    legend = " ".join(_mark(escape(name), name, palette) for name in palette)
    return (
        f'<div style="line-height:1.8"><div style="font-size:80%">{escape(label)} {legend}'
        f'</div><div style="white-space:pre-wrap">{"".join(parts)}</div></div>'
    )


def _mark(html: str, name: str, palette: dict[str, str]) -> str:
    style = f"background:{palette[name]};color:#000;border-radius:3px;padding:1px 2px"
    return f'<mark title="{escape(name)}" style="{style}">{html}</mark>'
