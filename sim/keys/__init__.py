"""Declaring, checking and overlaying rules."""
