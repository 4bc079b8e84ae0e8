from rnnner.model.always_never import AlwaysNever as Corrections
from rnnner.model.name_matching import NameList

__all__ = ["Corrections", "NameList"]
