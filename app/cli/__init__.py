"""The `tactics` command, and the server that it runs."""
