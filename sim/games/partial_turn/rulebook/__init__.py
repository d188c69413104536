"""The rules in force in words, for the table in a browser and for print."""
