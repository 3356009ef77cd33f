"""The marshmallow schemas and fields that read requests."""
