"""Playing in a browser: tables, what each seat is shown, and the server."""
