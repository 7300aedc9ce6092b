"""The two ways in which roundkeeper says no."""


class InputError(Exception):
    """A file, a name or a number that cannot be used.

    `about` is the offending text. Code that has no file at hand gives it so that the
    reader of the file can find the line.
    """

    def __init__(
        self, cause: str, *, about: str | None = None, file: str = "", line: int = 0
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.about = about
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else ""]))
        return f"{place}: {self.cause}" if place else self.cause


class Refused(Exception):
    """An order that was not carried out. Nothing has changed.

    `can_allow` tells whether it broke a rule, which the GM may overrule, or made no sense.
    """

    def __init__(self, message: str, rule: str = "table.order", *, can_allow: bool = False) -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        self.can_allow = can_allow
