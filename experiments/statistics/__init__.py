"""From stored rows to figures with intervals."""
