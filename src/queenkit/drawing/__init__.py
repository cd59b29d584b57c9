"""Pictures of boards. `draw` makes panels of its subject, and a `picture` saves them.

| part | what it does |
|---|---|
| `panel` | says what one board shows; `stills` makes panels |
| `steps/` | works a method step by step; `gif` animates the steps |
| `layout`, `boards` | paint panels on a `canvas`, which is that of `svg` or of `png` |
| `terminal` | turns panels into text, which `worked_example` puts into an explanation |
| `page/` | makes the HTML page, to play on or to watch the steps |
| `displays` | shows values in a notebook |
"""

from queenkit.pickles import moved_from

__getattr__ = moved_from(__name__)
