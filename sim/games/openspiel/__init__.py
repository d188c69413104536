"""Any game of OpenSpiel’s, as a plain game."""
