"""The pieces of `display.pieces` as plain strings, to join with HTML of your own."""

from ..display import pieces, theme
from ..display.html import as_str

LINE, TINT = theme.LINE, theme.TINT
note, figures = as_str(pieces.note), as_str(pieces.figures)
table, bar = as_str(pieces.table), as_str(pieces.bar)
