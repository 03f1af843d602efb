import sys as _sys

from . import _native, _support

_native.install(_sys.modules[__name__], _support)
