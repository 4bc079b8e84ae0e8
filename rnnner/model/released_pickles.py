"""Lets a Tagger pickled by release 1.0.0 find the classes that have since moved.

Such a pickle names `rnnner.model.tagger` first, which imports this module.
"""

import sys

from rnnner.features import genres, lexicon, vocabulary

for _module in genres, lexicon, vocabulary:
    sys.modules[_module.__name__.replace(".features.", ".model.")] = _module
