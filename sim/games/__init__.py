"""The games that come with Ballast."""
