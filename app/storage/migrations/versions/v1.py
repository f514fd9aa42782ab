"""The first schema, from which the migrations start."""

revision = "1"
down_revision = None
