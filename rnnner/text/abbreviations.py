"""The one test of whether a name looks like an abbreviation."""

_LONGEST_SHORT_FORM = 15


def is_short_form(name: str) -> bool:
    """Like "WD", "A-T", "vWD" or "SCA 3": few letters, and a capital after the first."""
    if len(name) > _LONGEST_SHORT_FORM or name[1:].islower() or name.count(" ") > 1:
        return False
    capitals = sum(map(str.isupper, name))
    return capitals > 0 and sum(map(str.islower, name)) <= capitals + 1
