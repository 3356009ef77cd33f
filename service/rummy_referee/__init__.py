"""A referee for Indian rummy. Only what this module exports is public: see `api.py`."""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from rummy_referee.api import *  # noqa: F403
else:
    # Loaded on first use, so that the command can catch a Ctrl-C while it starts.
    def __getattr__(name: str) -> object:
        import importlib

        api = importlib.import_module("rummy_referee.api")
        globals().update({each: getattr(api, each) for each in ("__all__", *api.__all__)})
        if name not in globals():
            raise AttributeError(f"module 'rummy_referee' has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return __getattr__("__all__")
