"""What a designer asks for: study files, rules files and tables of variants, read and checked."""
