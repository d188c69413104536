"""Tuning a drawn map: which cells to redraw, or a new one."""
