"""What can go wrong with a store."""


class StoreError(RuntimeError):
    """The store cannot be read or written, or lacks what was asked for. What it held is unchanged."""


class DeviceBusy(StoreError):
    """Another run holds the device."""
