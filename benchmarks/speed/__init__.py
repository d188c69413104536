"""What `make bench` measures. Each section is given a scratch folder, and yields rows of the table."""
