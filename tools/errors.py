"""The errors that a user can act on. Anything else is a bug, and keeps its traceback."""


class InputError(ValueError):
    """Words, arguments or a file that cannot be used. The message names the cause."""


class BackendError(RuntimeError):
    """The instrument did not deliver: a timeout, a lost connection or a malformed result."""


class RoleError(RuntimeError):
    """A role could not answer, as when its model is out of reach. Measured data are kept."""


class NoAnswer(RoleError):
    """The endpoint works, but the model refused or did not finish."""
