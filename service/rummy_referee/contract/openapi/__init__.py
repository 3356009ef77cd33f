"""What generates `openapi.yaml` and `schemas/`."""

from rummy_referee.contract.openapi.builder import Health, as_yaml, document

__all__ = ["Health", "as_yaml", "document"]
