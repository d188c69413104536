"""The `trained` bot: how it is trained, kept and made ready to play."""
