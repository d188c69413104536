"""Turning kernels into machine code: the decorators, the cache, and the records that kernels work on."""
