"""The hook through which values show themselves in a notebook.

Jupyter asks the value itself for its picture, but `drawing` depends on the values. So it is looked
up by name at that moment, as a plug-in would be, and no value imports it.
"""

from importlib import import_module


def svg_of(value: object) -> str:
    return str(import_module("queenkit.drawing.displays").as_svg(value))


def html_of(value: object) -> str:
    return str(import_module("queenkit.drawing.displays").as_html(value))
