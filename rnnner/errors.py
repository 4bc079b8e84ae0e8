"""The one exception that users are meant to see."""


class RnnnerError(Exception):
    """A fault the user can mend. The message is one line: the file, the place and the cause."""
