"""Pictures as SVG text. They know nothing of studies."""
