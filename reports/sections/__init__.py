"""The parts of a report. Each chooses the pictures and tables that answer one question."""
