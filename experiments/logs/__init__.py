"""Reading what real tables played: a designer’s own sheet, a BG Stats export, or a folder from `ballast play`."""
