"""Pictures, in a notebook and in files."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from gridproof import _native
from gridproof._arguments import choice, flag, optional_whole, span

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Style(TypedDict, total=False):
    palette: str
    transparent: bool
    outlines: str | bool | None
    scale: int | None
    rotate: bool
    caption: bool
    eight_colours: bool
    show: str | None
    range: tuple[float, float] | None


COLOURS = ("palette", "transparent")
GRID = (*COLOURS, "outlines", "scale", "rotate", "caption")

# Past so many squares, a notebook gets no SVG, and then no picture that it didn't ask for.
_MOST_IN_SVG = 1 << 10
_MOST_UNASKED = 1 << 22


class Picture:
    """A drawing of an answer, from its `picture()`. It shows in a notebook.

    These keywords give the style:

    - `palette`: "default", "print" or "grey"
    - `transparent`: leave the background clear

    and for regions, tilings, heights and heat maps:

    - `outlines`: "dark", "light" or "none"; by default, where there is room
    - `scale`: a cell's side in pixels
    - `rotate`: turn squares by 45 degrees, and triangles by 30
    - `caption`: False leaves out the words under it
    - `eight_colours`, for a tiling: split each kind of domino by parity
    - `show`, for a heat map: "each", "likeliest", "horizontal", "vertical", "north", "south", "west" or "east";
      for lozenges "left", "right" or "below"
    - `range`, for a heat map or heights: the colour bar's two ends

    >>> from gridproof.domino import Region
    >>> Region.aztec(3).sample(seed=1).picture(palette="print", rotate=True).render("pdf")[:5]
    b'%PDF-'
    """

    def __init__(
        self, draw: Callable[[_native.Style], bytes], squares: int, offered: tuple[str, ...], style: Style
    ) -> None:
        for name in sorted(style.keys() - offered):
            raise TypeError(f"found the keyword {name!r}, expected one of {', '.join(offered)} for this picture")
        outlines, show, ends = style.get("outlines"), style.get("show"), style.get("range")
        if isinstance(outlines, bool):
            outlines = "dark" if outlines else "none"
        self._draw, self._squares = draw, squares
        self._looks: dict[str, Any] = {
            "palette": choice("palette", style.get("palette", "default")),
            "outlines": None if outlines is None else choice("outlines", outlines),
            "scale": optional_whole("scale", style.get("scale"), 1, 1000),
            "show": None if show is None else choice("show", show),
            "range": None if ends is None else span("range", ends),
            "turned": flag("rotate", style.get("rotate", False)),
            "no_caption": not flag("caption", style.get("caption", True)),
            **{name: flag(name, style.get(name, False)) for name in ("transparent", "eight_colours")},
        }
        self._style("svg")  # It checks the names.

    def _style(self, format: str) -> _native.Style:
        return _native.Style(json.dumps({"format": choice("format", format), "looks": self._looks}))

    def render(self, format: str) -> bytes:
        """The picture as "svg", "png", "pdf" or "tikz". Raises `ValueError` if it is too large for that format."""
        return self._draw(self._style(format))

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Writes a file. The format is by default that of its extension: .svg, .png, .pdf or .tex."""
        file = Path(path)
        format = _native.format_of_file(file) if format is None else format
        if format is None:
            raise ValueError(f"found the name {file.name!r}, expected .svg, .png, .pdf or .tex, or a format")
        file.write_bytes(self.render(format))

    def _repr_png_(self) -> bytes | None:
        return self.render("png")

    def _repr_svg_(self) -> str | None:
        return self.render("svg").decode() if self._squares <= _MOST_IN_SVG else None


class Drawable:
    """An answer that has a picture."""

    __slots__ = ()

    def picture(self, **style: Unpack[Style]) -> Picture:
        raise NotImplementedError

    def save(self, path: str | os.PathLike[str], format: str | None = None, **style: Unpack[Style]) -> None:
        """Writes the picture to a .svg, .png, .pdf or .tex file. `gridproof.Picture` lists the keywords."""
        self.picture(**style).save(path, format)

    def _unasked(self) -> Picture:
        return self.picture()

    def _repr_png_(self) -> bytes | None:
        picture = self._unasked()
        try:
            return picture._repr_png_() if picture._squares <= _MOST_UNASKED else None
        except ValueError:  # It is too long and thin.
            return None

    def _repr_svg_(self) -> str | None:
        return self._unasked()._repr_svg_()
