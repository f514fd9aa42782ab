"""The solver, and what rests on it.

`__init__.pyi` lists what the package offers. Each name is imported on first use, so that a plain
game never loads NumPy.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
