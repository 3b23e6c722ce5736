"""The `[models]` table of `lab.toml`."""

from ..sections import Section


class Models(Section):
    pass
